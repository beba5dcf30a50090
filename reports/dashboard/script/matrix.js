// The matrix of ops by devices and types.

// For each page: more would hold up the first view.
const MATRIX_CELLS = 450;
const OTHER_TYPES = "other";

// The commonest types get a column each, as many as leave the table near the page's width.
function typeColumns(cells, devices) {
  const totals = [...groupBy(cells, (cell) => cell.dtype)].map(([dtype, some]) => [dtype, sumOf(addCounts(some))]);
  const types = totals.filter(([dtype]) => dtype).sort((a, b) => b[1] - a[1]).map(([dtype]) => dtype);
  const room = Math.max(3, Math.min(8, Math.floor(18 / devices.length)));
  return totals.length <= room && types.length === totals.length ? types : [...types.slice(0, room - 1), OTHER_TYPES];
}

// It shows its first outcome in the order of OUTCOMES, and a bar if it has others too.
function matrixCell(op, device, column, cells) {
  if (!cells) return null;
  const counts = addCounts(cells);
  const first = counts.findIndex(Boolean);
  const types = distinct(cells, (cell) => cell.dtype);
  const label = `${opName(op)} on ${device}, ${types.map(typeName).join(", ")}: ${countsText(counts)}`;
  const href = address.of("cases", {op, device, dtype: column === OTHER_TYPES ? types.join(",") : column});
  return h(`a.cell.${OUTCOMES[first].name}`, {href, title: label, "aria-label": label, tabindex: -1},
    icon(OUTCOMES[first].name), count(counts[first]), counts[first] < sumOf(counts) && shareBar(counts));
}

// The matrix is one stop for Tab, and the arrow keys move in it.
function moveInMatrix(event) {
  const step = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0]}[event.key];
  const from = event.target.closest("td, th");
  if (!step || !from || event.altKey) return;
  event.preventDefault();
  const {rows} = event.currentTarget;
  let [row, column] = [from.parentNode.sectionRowIndex, from.cellIndex];
  for (let cell; (cell = rows[row += step[0]]?.cells[column += step[1]]);) {
    const next = cell.querySelector("a");
    if (!next) continue;
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    return next.focus();
  }
}

const MATRIX_ORDERS = new Map([
  ["", {text: "Failures first", by: (counts) => -(counts[FAIL] * 1e9 + counts[KNOWN] + counts[PASS] / 1e9)}],
  ["name", {text: "Name", by: () => 0}],
  ["cases", {text: "Most cases", by: (counts) => -sumOf(counts)}],
]);

function matrixTable(ops, devices, types) {
  const row = ({op, cells}, i) => {
    const places = groupBy(cells, (cell) => keyOf(cell.device, types.includes(cell.dtype) ? cell.dtype : OTHER_TYPES));
    const name = opLink(op);
    name.tabIndex = i === 0 ? 0 : -1;
    return h("tr", h("th", {scope: "row"}, name), devices.map((device) => types.map((type, column) =>
      h(column ? "td" : "td.first", matrixCell(op, device, type, places.get(keyOf(device, type)))))));
  };
  return h(".scroller", h("table.matrix", {
    "aria-label": "Ops by device and type. The arrow keys move between cells.",
    style: {maxWidth: `${160 + 140 * devices.length * types.length}px`},
  },
    h("thead",
      h("tr", h("th", {rowspan: 2, scope: "col"}, "Op"),
        devices.map((device) => h("th.first.device", {colspan: types.length, scope: "colgroup"}, device))),
      h("tr", devices.map(() => types.map((type, column) =>
        h(column ? "th" : "th.first", {scope: "col", title: type}, shortType(type)))))),
    h("tbody", {onkeydown: moveInMatrix}, ops.map(row))));
}

function matrixCard(run, all) {
  const matches = matcher(address.get("q"));
  const chosen = all.filter(chosenBy("dtype", "device"));
  const devices = run.devices.map((device) => device.name).filter((device) => chosenBy("device")({device}));
  const having = outcomeIndex(address.get("status"));
  const {by} = MATRIX_ORDERS.get(address.get("sort")) ?? MATRIX_ORDERS.get("");
  const ops = [...groupBy(chosen, (cell) => cell.op)].map(([op, cells]) => ({op, cells, counts: addCounts(cells)}))
    .filter(({op, counts}) => matches(op) && (having < 0 || counts[having]))
    .sort((a, b) => by(a.counts) - by(b.counts) || order(a.op, b.op));
  const types = typeColumns(chosen, devices);
  const [shown, pager] = paged(ops, Math.min(Math.max(Math.round(MATRIX_CELLS / (devices.length * types.length) / 5) * 5, 10), 40));
  return card("Ops by device and type", outcomeLegend(),
    h(".controls", searchBox("Find an op", "q"),
      run.devices.length > 1 && filterPicker("Device", "device", run.devices.map((device) => device.name)),
      filterPicker("Type", "dtype", distinct(all, (cell) => cell.dtype)),
      filterPicker("With", "status", SHOWN.map((i) => OUTCOMES[i].name), (name) => OUTCOMES[outcomeIndex(name)].label),
      picker("Order", "sort", [...MATRIX_ORDERS].map(([name, {text}]) => [name, text]))),
    ops.length ? [matrixTable(shown, devices, types), pager] : empty("No op matches."));
}
