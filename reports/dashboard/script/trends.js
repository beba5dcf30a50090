// Pass rate, accuracy and time over the runs, and the night on which each failure began.

function trendCharts(runs, cells, devices, marks) {
  const types = floatTypes(cells);
  const byRun = groupBy(cells, (cell) => keyOf(cell.run, cell.device));
  const every = Math.ceil(runs.length / 8);
  const x = {
    text: (i) => day(runs[i]), long: (i) => runName(runs[i]),
    ticks: [...runs.keys()].filter((i) => (runs.length - 1 - i) % every === 0),
    scale: {min: runs.length > 1 ? 0 : -1, max: Math.max(runs.length - 1, 1)},
  };
  const cellsOf = (run, device) => {
    const some = byRun.get(keyOf(run.number, device));
    return some && !mostlyUnrun(run, deviceIn(run, device)) ? some : [];
  };
  const draw = (title, aside, valueOf, y) => {
    const series = devices.map((device) => ({label: device, look: deviceLook(device), points: runs.map((run, i) => ({
      x: i, y: valueOf(cellsOf(run, device)),
    }))}));
    const onPick = (i) => { location.hash = address.of("tonight", {run: runs[i].key}); };
    const any = series.some(({points}) => points.some((point) => present(point.y)));
    return card(title, aside, any ? chart({label: `${title} by run`, series, x, y, marks, onPick}) : empty("Nothing was measured."));
  };
  return [
    draw("Pass rate", "Of judged results; a gap where most cases were not run", (some) => combined(some).rate,
      {text: percent, scale: {suggestedMin: 0.99, max: 1}}),
    h(".columns",
      draw("Accuracy", types.length > 0 && `Mean effective bits in ${types[0]}`,
        (some) => combined(some.filter((cell) => cell.dtype === types[0])).bits, {text: (bits) => bits.toFixed(2), scale: {grace: 0.1}}),
      draw("Device time", "Of a typical case", (some) => combined(some).seconds, {text: duration, log: true})),
  ];
}

function marksCard(runs, marks) {
  const columns = [
    {title: "Mark", show: (mark) => h("span.tag", marks.indexOf(mark) + 1)},
    {title: "Run", show: (mark) => h("span.unbroken", link("tonight", {run: runs[mark.x].key}, moment(runs[mark.x])))},
    {title: "Change", show: (mark) => mark.text},
  ];
  return card("Changes of driver, runtime and numerics", null, table("Changes of device", columns, marks));
}

function failuresCard(run, all) {
  const matches = matcher(address.get("q"));
  const failures = all.filter(chosenBy("device", "op")).filter((failure) => matches(failure.id, failure.op));
  const night = (other) => h("span.unbroken", link("tonight", {run: other.key}, day(other)));
  const columns = [
    textColumn("Case", "id", (failure) => caseLink(run, failure.id, failure.device)),
    textColumn("Device", "device"),
    textColumn("Status", "status", ({status, known}) => statusBadge({status, outcome: known ? "known" : "fail"}), {wide: true}),
    textColumn("First bad", "first", (failure) => night(failure.firstBad), {by: (failure) => failure.firstBad.started}),
    textColumn("Last good", "last", ({lastGood}) => (lastGood ? night(lastGood) : h("span.muted", "never")),
      {by: (failure) => failure.lastGood?.started, wide: true}),
    {title: "The device's change", wide: true,
      show: ({firstBad, device}) => h("span.muted", deviceIn(firstBad, device).changes.join("; "))},
  ];
  return card("First bad night", `Of the failures on ${moment(run)}`, h(".controls", searchBox("Search failures", "q")),
    failures.length ? table("Failures", columns, failures, {sort: "-first", pageSize: 15}) : empty("No failure matches."));
}

// A run of other cases has another pass rate with no change in the device, so those are left out,
// unless asked for or there would be no trend. A hunt has no rate at all.
function trendRuns(run) {
  const all = site.runs.filter((one) => one.suite);
  const alike = all.filter((one) => one.suite === run.suite);
  const mixed = alike.length > 1 && alike.length < all.length;
  return [mixed && !address.get("cases") ? alike : all,
    mixed && picker("Of", "cases", [["", `These cases (${alike.length} runs)`], ["any", `Any cases (${all.length} runs)`]])];
}

async function trendsView(run) {
  if (!site.history) return [heading("Trends"), empty("This page has one run. For history: oprig dashboard REPORT... --out DIR")];
  const [trend, latest, failures] = await Promise.all([loadTrend(address.get("op") || null), loadCells(run), loadFailures(run)]);
  const [chosen, casesPicker] = trendRuns(run);
  if (!chosen.length) return [heading("Trends"), empty("This site has only findings, which have no trend.")];
  const runs = chosen.slice(-Math.max(parseInt(address.get("last"), 10) || 0, 0));
  const numbers = new Set(runs.map((one) => one.number));
  const cells = trend.filter(chosenBy("device", "dtype")).filter((cell) => numbers.has(cell.run));
  const devices = site.devices.filter((device) => cells.some((cell) => cell.device === device));
  const marks = runs.map((one, x) => ({x, text: one.devices.filter(({name, changes}) => changes.length && devices.includes(name))
    .map(({name, changes}) => `${name}: ${changes.join("; ")}`).join(". ")})).filter((mark) => mark.text);
  return [
    heading("Trends", `${plural(runs.length, "run")}, from ${moment(runs[0])} to ${moment(runs.at(-1))}`),
    h(".controls", filterPicker("Op", "op", distinct(latest, (cell) => cell.op)),
      filterPicker("Device", "device", site.devices),
      filterPicker("Type", "dtype", distinct(trend, (cell) => cell.dtype)),
      picker("Runs", "last", [["", "All"], ...["7", "30", "90"].map((n) => [n, `Last ${n}`])]), casesPicker),
    trendCharts(runs, cells, devices, marks),
    marks.length > 0 && marksCard(runs, marks),
    failuresCard(run, failures),
  ];
}
