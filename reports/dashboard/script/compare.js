// Two releases or devices side by side, on a page that prints as one sheet.

const COMPARED_OPS = 12;

// By default the run's first device against its last other release, or else against the run's second
// device, or else against its run before.
function defaultSides(run) {
  const ran = run.devices.filter((device) => judged(device.counts));
  const [first, second] = ran.length ? ran : run.devices;
  const others = site.runs.slice(0, site.runs.indexOf(run)).filter((other) => other.suite && other.labels.release
    && other.labels.release !== run.labels.release && judged(deviceIn(other, first.name)?.counts ?? []));
  const release = others.findLast((other) => other.suite === run.suite) ?? others.at(-1);
  if (!release && second) return [[run, first.name], [run, second.name]];
  return [[release ?? site.byNumber.get(first.baseline) ?? run, first.name], [run, first.name]];
}

async function loadSide(letter, [usualRun, usualDevice]) {
  const run = findRun(address.get(letter, usualRun.key));
  const device = address.get(`${letter}_device`, deviceIn(run, usualDevice) ? usualDevice : run.devices[0]?.name ?? "");
  const [head, rows] = await Promise.all([loadHead(run), loadRows(run)]);
  const own = rows.filter((row) => row.device === device);
  return {letter, run, device, head, record: recordOf(head, device), rows: new Map(own.map((row) => [row.id, row]))};
}

// Both sides go into the address, so that the link means the same tomorrow.
function sidePickers(side, sides) {
  const {letter, run, device} = side;
  const pinned = Object.fromEntries(sides.flatMap((one) => [[one.letter, one.run.key], [`${one.letter}_device`, one.device]]));
  return h(".controls", h("span.tag", letter.toUpperCase()),
    site.runs.length > 1 && choice("Run", letter, site.runs.map((one) => [one.key, runName(one)]).reverse(), run.key,
      (key) => address.set({...pinned, [letter]: key})),
    choice("Device", `${letter}_device`, run.devices.map(({name}) => [name, name]), device,
      (name) => address.set({...pinned, [`${letter}_device`]: name})));
}

// A case that one side lacks is not run there.
function sideCounts(rows) {
  const counts = OUTCOMES.map(() => 0);
  for (const row of rows) ++counts[row ? outcomeIndex(row.outcome) : NOT_RUN];
  return counts;
}

// Cases that were not run stay in the denominator, so with any the rate is only a lower limit.
function sideRate(counts, denominator) {
  const unrun = counts[NOT_RUN];
  const share = ` ${count(counts[PASS])} of ${denominator} pass`;
  if (!unrun) return h("p.rate", percent(counts[PASS] / sumOf(counts)), h("span.muted", share));
  if (unrun === sumOf(counts)) return h("p.rate.gap", "Not run");
  return h("p.rate.gap", counts[PASS] ? `At least ${percent(counts[PASS] / sumOf(counts))}` : "Incomplete",
    h("span.muted", `${share}; ${count(unrun)} not run`));
}

function sideCard({letter, run, device, head, record}, counts, denominator) {
  return h("section.card.device",
    h("header", h("h3", h("span.tag", letter.toUpperCase()), " ", device), evidenceTag(record)),
    h("p.muted", runName(run)),
    sumOf(counts) ? sideRate(counts, denominator) : h("p.rate.gap", "Not run"),
    shareBar(counts),
    h("span.counts", SHOWN.filter((i) => counts[i]).map((i) =>
      h("span", icon(OUTCOMES[i].name), h("b", count(counts[i])), ` ${OUTCOMES[i].label.toLowerCase()}`))),
    facts([["runtime", runtimeText(record)], ...detailsOf(record, head),
      ["numerics", record.numerics.length > 0 && h(".clipped", {title: declaredText(record)}, declaredText(record))]]));
}

// A median of --time does not compare with a cold run.
function timedAlike([a, b]) {
  return a.head.run.timed === b.head.run.timed;
}

// Accuracy and time are over the cases that pass on both sides, so that like meets like.
function comparePairs(pairs, sides) {
  const passes = (row) => row?.outcome === "pass";
  const ran = (row) => row && row.outcome !== "not_run";
  const both = pairs.filter((pair) => pair.every(passes));
  const measured = both.filter((pair) => pair.every((row) => present(row.bits)));
  const mean = (side) => weightedMean(measured, (pair) => pair[side].bits, () => 1);
  return {
    cases: pairs.length,
    passed: [0, 1].map((side) => (pairs.some((pair) => ran(pair[side])) ? pairs.filter((pair) => passes(pair[side])).length : null)),
    lost: pairs.filter(([a, b]) => passes(a) && ran(b) && !passes(b)),
    gained: pairs.filter(([a, b]) => passes(b) && ran(a) && !passes(a)),
    both: both.length,
    identical: both.filter(([a, b]) => a.hash && a.hash === b.hash).length,
    bits: measured.length ? mean(1) - mean(0) : null,
    time: geometricMean(timedAlike(sides) ? both : [], ([a, b]) => (a.seconds && b.seconds ? b.seconds / a.seconds : null), () => 1),
  };
}

function signed(x, digits) {
  if (!present(x)) return NONE;
  const size = Math.abs(x).toFixed(digits);
  return Number(size) === 0 ? size : (x < 0 ? "−" : "+") + size;
}

function ratioText(ratio) {
  return present(ratio) ? `${ratio.toFixed(2)}×` : NONE;
}

function differencesCard(pairs, sides) {
  const ops = [...groupBy(pairs, ([a, b]) => (a ?? b).op)].map(([op, some]) => ({op, ...comparePairs(some, sides)}));
  const weight = (row) => row.lost.length * 2 + row.gained.length + Math.min(Math.abs(row.bits ?? 0), 0.99);
  const differing = ops.filter((row) => weight(row) >= 0.1).sort((a, b) => weight(b) - weight(a));
  const all = address.get("ops") === "all";
  const passed = (side) => ({title: `${sides[side].letter.toUpperCase()} passes`, number: true, show: (row) => {
    const {run, device} = sides[side];
    return row.passed[side] === null ? "not run" : link("cases", {run: run.key, device, op: row.op}, count(row.passed[side]));
  }});
  const moved = (title, name, outcome, side) => ({title, name, number: true, by: (row) => row[name].length, show: (row) => {
    if (!row[name].length) return NONE;
    const {id, device} = row[name][0][side];
    return link("case", {run: sides[side].run.key, id, device}, badge(outcome, count(row[name].length)));
  }});
  const columns = [
    textColumn("Op", "op", (row) => h("b", opName(row.op))), numberColumn("Cases", "cases", count), passed(0), passed(1),
    moved("Only A", "lost", "fail", 1), moved("Only B", "gained", "pass", 0),
    numberColumn("Bits, B − A", "bits", (bits) => signed(bits, 1)), numberColumn("Time, B / A", "time", ratioText),
  ];
  const shown = all ? ops : differing.slice(0, COMPARED_OPS);
  return card("Where they differ", `${count(differing.length)} of ${plural(ops.length, "op")} differ in passes, or by 0.1 bit or more`,
    shown.length ? table("Ops", columns, shown) : empty("They differ in no op."),
    h("p.footer", !all && differing.length > shown.length && h("span.muted", `These are the ${shown.length} that differ most. `),
      h("a.screen", {href: address.with({ops: all ? null : "all"}), "data-focus": "ops"}, all ? "Show the largest differences" : "Show all ops")));
}

async function compareView(run) {
  if (!run.devices.length) return [heading("Compare"), empty("This run has no results.")];
  const sides = await Promise.all(defaultSides(run).map((usual, i) => loadSide("ab"[i], usual)));
  const everyPair = [...new Set(sides.flatMap((side) => [...side.rows.keys()]))].map((id) => sides.map((side) => side.rows.get(id)));
  const required = everyPair.filter((pair) => pair.some((row) => row?.required));
  const pairs = required.length ? required : everyPair;
  const denominator = plural(pairs.length, required.length ? "required case" : "case");
  const whole = comparePairs(pairs, sides);
  const [a, b] = sides;
  const sameData = a.head.seed === b.head.seed && String(a.head.run.probes) === String(b.head.run.probes);
  const brief = ({run: own}) => own.labels.release ?? day(own);
  const release = (side) => (brief(a) === brief(b) ? moment(side.run) : brief(side));
  const title = a.device === b.device ? `${a.device}: ${release(a)} against ${release(b)}` : `${a.device} against ${b.device}`;
  return [
    heading(title, required.length ? `Over the ${denominator}: those that either side must support`
      : `Over all ${denominator}, since neither device lists required ones`,
    h("button.screen", {type: "button", onclick: () => print()}, "Print")),
    h(".columns.screen", sides.map((side) => sidePickers(side, sides))),
    h(".columns", sides.map((side, i) => sideCard(side, sideCounts(pairs.map((pair) => pair[i])), denominator))),
    h(".tiles",
      tile("Pass only on A", count(whole.lost.length), "of cases run on both"),
      tile("Pass only on B", count(whole.gained.length), "of cases run on both"),
      tile("Bit-identical", percent(sameData && whole.both ? whole.identical / whole.both : null),
        sameData ? `of ${plural(whole.both, "common pass", "common passes")}` : "their data differ"),
      tile("Bits, B − A", signed(whole.bits, 2), "mean of common passes"),
      tile("Time, B / A", ratioText(whole.time), timedAlike(sides) ? "geometric mean" : "only one has --time")),
    differencesCard(pairs, sides),
  ];
}
