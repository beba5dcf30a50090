// The outcomes that statuses fall into. Each has a word and a shape as well as a colour.

// In the order of Outcome in harness/history/entry.h, which is that of all lists of counts.
const OUTCOMES = [
  {name: "fail", label: "Fail"},
  {name: "known", label: "Known"},
  {name: "pass", label: "Pass"},
  {name: "inconclusive", label: "Inconclusive"},
  {name: "unsupported", label: "Unsupported"},
  {name: "not_run", label: "Not run"},
];
const [FAIL, KNOWN, PASS, INCONCLUSIVE, UNSUPPORTED, NOT_RUN] = OUTCOMES.keys();
// The order in which they are shown.
const SHOWN = [PASS, FAIL, KNOWN, INCONCLUSIVE, UNSUPPORTED, NOT_RUN];

function outcomeIndex(name) {
  return OUTCOMES.findIndex((outcome) => outcome.name === name);
}

function icon(name) {
  return h(`span.icon.${name}`, {"aria-hidden": "true"});
}

function badge(name, text = OUTCOMES[outcomeIndex(name)].label) {
  return h(`span.badge.${name}`, icon(name), text);
}

function statusBadge({outcome, status}) {
  return badge(outcome, outcome === "known" ? `known ${status}` : status);
}

function addCounts(items) {
  return OUTCOMES.map((_, i) => sumOf(items, (item) => item.counts[i]));
}

function judged(counts) {
  return counts[PASS] + counts[FAIL] + counts[KNOWN];
}

// Null if nothing was judged, so that a broken lab is a gap and not 0%.
function passRate(counts) {
  return judged(counts) ? counts[PASS] / judged(counts) : null;
}

// A board that dies on its first case has one failure and no pass, and that is no 0%.
function mostlyUnrun(run, {counts, gaps}) {
  return counts[NOT_RUN] > sumOf(counts) / 2 && (!run.sample || gaps);
}

function countsText(counts) {
  return SHOWN.filter((i) => counts[i]).map((i) => `${count(counts[i])} ${OUTCOMES[i].label.toLowerCase()}`).join(", ");
}

function shareBar(counts) {
  return h("span.shares", {"aria-hidden": "true"},
    SHOWN.filter((i) => counts[i]).map((i) => h(`i.${OUTCOMES[i].name}`, {style: {flexGrow: counts[i] / sumOf(counts) * 100}})));
}

// Each count leads to its cases, among those that `filter` selects.
function countLinks(counts, filter) {
  return h("span.counts", SHOWN.filter((i) => counts[i]).map((i) => {
    const {name, label} = OUTCOMES[i];
    return link("cases", {...filter, status: name}, icon(name), h("b", count(counts[i])), ` ${label.toLowerCase()}`);
  }));
}

function outcomeLegend() {
  return h("span.legend", SHOWN.map((i) => h("span", icon(OUTCOMES[i].name), OUTCOMES[i].label)));
}
