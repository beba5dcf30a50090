// Tables that sort and page by the address.

// A column has a `title`, `show(row)`, and may have `by(row)` to sort by, with its `name` in the
// address; `number` aligns it, and `wide` hides it on a narrow screen.
function table(label, columns, rows, {sort = "", pageSize = Infinity} = {}) {
  const asked = address.get("sort", sort);
  const descending = asked.startsWith("-");
  const sorting = columns.find((column) => column.by && column.name === asked.replace(/^-/, ""));
  const sorted = sorting ? sortRows(rows, sorting.by, descending) : rows;
  const [shown, pager] = paged(sorted, pageSize);
  const classes = (column) => (column.number ? ".number" : "") + (column.wide ? ".wide" : "");
  const title = (column) => {
    if (!column.by) return h(`th${classes(column)}`, {scope: "col"}, column.title);
    const direction = column === sorting && (descending ? "descending" : "ascending");
    const href = address.with({sort: (direction === "ascending" ? "-" : "") + column.name});
    return h(`th${classes(column)}`, {scope: "col", "aria-sort": direction},
      h("a", {href, "data-focus": `sort ${column.name}`}, column.title));
  };
  return [
    scroller(label, h("table.list", h("thead", h("tr", columns.map(title))),
      h("tbody", shown.map((row) => h("tr", columns.map((column) => h(`td${classes(column)}`, column.show(row)))))))),
    pager,
  ];
}

// Rows with no value come last, whichever the direction.
function sortRows(rows, by, descending) {
  const keys = rows.map(by);
  const places = [...rows.keys()];
  const valued = places.filter((i) => present(keys[i]));
  valued.sort((a, b) => (descending ? order(keys[b], keys[a]) : order(keys[a], keys[b])));
  return valued.concat(places.filter((i) => !present(keys[i]))).map((i) => rows[i]);
}

// The rows of the page that the address names, and the links to the others.
function paged(rows, pageSize) {
  if (rows.length <= pageSize) return [rows, null];
  const pages = Math.ceil(rows.length / pageSize);
  const page = Math.min(Math.max(parseInt(address.get("page"), 10) || 1, 1), pages);
  const first = (page - 1) * pageSize;
  const shown = rows.slice(first, first + pageSize);
  const step = (to, text) => (to >= 1 && to <= pages
    ? h("a.button", {href: address.with({page: to}), "data-focus": text}, text)
    : h("span.button", {"aria-disabled": "true"}, text));
  return [shown, h("nav.pager", {"aria-label": "Pages"},
    h("span.muted", `${count(first + 1)} to ${count(first + shown.length)} of ${count(rows.length)}`),
    step(page - 1, "Previous"), step(page + 1, "Next"))];
}

function textColumn(title, name, show, more = {}) {
  return {title, name, by: (row) => row[name], show: show ?? ((row) => row[name]), ...more};
}

function numberColumn(title, name, text, more = {}) {
  return {title, name, by: (row) => row[name], show: (row) => text(row[name]), number: true, ...more};
}
