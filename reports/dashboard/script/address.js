// All that chooses what is shown is in the address: #view?name=value&...

const address = {
  view: "",
  values: new URLSearchParams(),

  read() {
    const [view, ...query] = location.hash.slice(1).split("?");
    this.view = view || "tonight";
    this.values = new URLSearchParams(query.join("?"));
  },

  get(name, otherwise = "") {
    return this.values.get(name) ?? otherwise;
  },

  // Another view of the same run. A null value is left out.
  of(view, values = {}) {
    const all = Object.entries({run: this.values.get("run"), ...values}).filter(([, value]) => present(value));
    const query = new URLSearchParams(all).toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
    return `#${view}${query && "?"}${query}`;
  },

  // This view with some values changed, from its first page.
  with(values) {
    return this.of(this.view, {...Object.fromEntries(this.values), page: null, ...values});
  },

  set(values) {
    location.hash = this.with(values);
  },

  // Without a step for the Back button.
  replace(values) {
    location.replace(this.with(values));
  },
};

function link(view, values, ...text) {
  return h("a", {href: address.of(view, values)}, text);
}

// A link to a case names its run, so that it still shows the same tomorrow.
function caseLink(run, id, device) {
  return link("case", {run: run.key, id, device}, caseName(id));
}

function opLink(op) {
  return link("op", {op}, opName(op));
}
