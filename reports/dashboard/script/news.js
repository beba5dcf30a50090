// What changed since the run before, or with nothing to compare, what needs attention.

const SHOWN_GROUPS = 6;

// `site.kinds` has those of `oprig diff` in its order, each with its heading.
function kindRank(kind) {
  return site.kinds.findIndex(([key]) => key === kind);
}

function kindName(kind) {
  return site.kinds[kindRank(kind)][1];
}

// A failure that is no regression has been foreseen by a known issue.
function kindBadge({kind, regression}) {
  const neutral = {not_run: "not_run", added: "info", lost_support: "unsupported"}[kind];
  const calm = neutral ?? (kindRank(kind) >= kindRank("fixed") ? "pass" : "known");
  return badge(regression ? "fail" : calm, kindName(kind) + (!regression && calm === "known" ? ", known" : ""));
}

// A group has an op, a device, a count, and the `id` and `text` of one of its cases.
function groupList(run, groups, badgeOf, filterOf) {
  return h("ul.groups", groups.map((group) => h("li",
    h(".kind", badgeOf(group)),
    h(".what", h("b", opLink(group.op)), h("span.muted", " on "), group.device),
    h(".which", group.kind === "vanished" ? caseName(group.id) : caseLink(run, group.id, group.device), h(".muted.clipped", group.text)),
    h(".more", group.count > 1 && h("a", {href: filterOf(group)}, plural(group.count, "case"))))));
}

function deviceChanges(run) {
  return run.devices.filter((device) => device.changes.length).map((device) =>
    h("p.notice.info", icon("info"), h("span", h("b", device.name), ` changed: ${device.changes.join("; ")}`)));
}

// What else a comparison rests on or lacks.
function comparisonNotices(run) {
  const baselines = new Set(run.devices.map((device) => site.byNumber.get(device.baseline)).filter(Boolean));
  const names = (devices) => distinct(devices, (device) => device.name).join(", ");
  const gone = names([...baselines].flatMap((baseline) => baseline.devices).filter(({name, ran}) => ran && !deviceIn(run, name)));
  const fresh = names(run.devices.filter((device) => device.baseline === null));
  return [
    distinct(run.devices, (device) => device.settings).filter(Boolean).map((text) => notice("info", `In this run ${text}.`)),
    gone && notice("not_run", `Not in this run, and so not compared: ${gone}.`),
    fresh && notice("info", `With no earlier run to compare with: ${fresh}.`),
  ].filter(Boolean);
}

function noNews(run) {
  const compared = addCounts(run.devices.filter((device) => device.baseline !== null));
  if (!judged(compared)) return notice("not_run", "Nothing was judged that could be compared.");
  return notice("pass", compared[NOT_RUN] ? "Of the cases that ran, none changed." : "No result changed.");
}

function comparedText(run) {
  const compared = run.devices.filter((device) => device.baseline !== null);
  const byBaseline = [...groupBy(compared, (device) => site.byNumber.get(device.baseline))];
  return byBaseline.map(([baseline, devices], i) => [
    i > 0 && "; ", devices.length < run.devices.length && `${devices.map((device) => device.name).join(", ")} `,
    "since ", link("tonight", {run: baseline.key}, moment(baseline))]);
}

function newsCard(run, news) {
  const kinds = [...groupBy(news, (group) => keyOf(group.kind, group.regression)).values()];
  const totals = kinds.map((groups) => h("a.total", {href: address.of("changes", {kind: groups[0].kind})},
    h("b", count(sumOf(groups, (group) => group.count))), kindBadge(groups[0])));
  // Every kind gets a line before any gets a second.
  const ranked = kinds.flatMap((groups) => groups.map((group, rank) => ({group, rank})));
  const chosen = new Set(ranked.sort((a, b) => a.rank - b.rank).slice(0, Math.max(SHOWN_GROUPS, kinds.length))
    .map(({group}) => group));
  const standing = addCounts(run.devices)[FAIL];
  return card("What changed", comparedText(run), deviceChanges(run), comparisonNotices(run),
    news.length ? [
      h(".totals", totals),
      groupList(run, news.filter((group) => chosen.has(group)), kindBadge,
        ({kind, op, device}) => address.of("changes", {kind, op, device})),
      news.length > chosen.size && h("p.footer", link("changes", {}, `All ${plural(sumOf(news, (group) => group.count), "change")}`)),
    ] : noNews(run),
    standing > 0 && h("p.footer", link("cases", {status: "fail"}, plural(standing, "failure")), " in all, old and new, with no known issue."));
}

function attentionCard(run, cells) {
  const failing = groupBy(cells.filter((cell) => cell.counts[FAIL]), (cell) => keyOf(cell.op, cell.device));
  const groups = [...failing.values()].map((some) => ({
    ...some[0], id: some[0].example, text: some[0].note, count: addCounts(some)[FAIL],
  })).sort((a, b) => b.count - a.count);
  const totals = addCounts(cells);
  const calm = judged(totals) ? notice("pass", "No result is an unexpected failure.")
    : notice("not_run", run.suite ? "Nothing was judged." : "It has no findings.");
  return card("Needs attention", run.suite ? "There is no earlier run to compare with" : null, groups.length ? [
    groupList(run, groups.slice(0, SHOWN_GROUPS), () => badge("fail"),
      ({op, device}) => address.of("cases", {op, device, status: "fail"})),
    h("p.footer", link("cases", {status: "fail"}, `All ${plural(totals[FAIL], "failure")}`)),
  ] : calm);
}

async function changesView(run) {
  const changes = await loadChanges(run);
  const matches = matcher(address.get("q"));
  const shown = changes.filter(chosenBy("kind", "device", "op")).filter((change) => matches(change.id, change.text));
  const rank = (change) => kindRank(change.kind) + (change.regression ? 0 : site.kinds.length);
  const columns = [
    textColumn("Change", "kind", kindBadge, {by: rank}),
    textColumn("Case", "id", (change) => [
      change.kind === "vanished" ? caseName(change.id) : caseLink(run, change.id, change.device),
      h(".muted.clipped", change.text)]),
    textColumn("Op", "op", (change) => opLink(change.op), {wide: true}),
    textColumn("Device", "device"),
  ];
  return [
    heading("Changes", [`${moment(run)} UTC · `, comparedText(run)]),
    h(".controls", searchBox("Search changes", "q"),
      filterPicker("Change", "kind", distinct(changes, (change) => change.kind), kindName),
      filterPicker("Device", "device", run.devices.map((device) => device.name)),
      filterPicker("Op", "op", distinct(changes, (change) => change.op))),
    card(plural(shown.length, "change"), null, deviceChanges(run),
      shown.length ? table("Changes", columns, shown, {sort: "kind", pageSize: 50}) : empty("No change matches.")),
  ];
}
