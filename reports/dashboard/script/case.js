// One case on one device.

// The outcome in each run that had the device. It is that of the run's baseline unless the run has a
// turn, so the first turn also tells the outcome of all runs before it.
function outcomesOverRuns(run, row, turns) {
  const turnIn = new Map(turns.map((turn) => [turn.run, turn]));
  const runs = site.runs.filter((one) => deviceIn(one, row.device));
  const first = turnIn.get(runs.find((one) => turnIn.has(one.number))?.number);
  if (!first && !deviceIn(run, row.device).ran) return [{run, outcome: row.outcome}];
  const outcomes = new Map([[null, first ? first.before : row.outcome]]);
  return runs.map((one) => {
    const {baseline, ran} = deviceIn(one, row.device);
    outcomes.set(one.number, turnIn.has(one.number) ? turnIn.get(one.number).after : outcomes.get(baseline));
    return {run: one, outcome: ran ? outcomes.get(one.number) : "not_run"};
  });
}

function historyCard(run, row, turns, failure) {
  const nights = outcomesOverRuns(run, row, turns);
  const at = nights.findIndex((night) => night.run === run);
  const shown = nights.slice(Math.max(0, Math.min(at - 50, nights.length - 100))).slice(0, 100);
  const to = (other) => link("case", {run: other.key, id: row.id, device: row.device}, moment(other));
  const changes = failure ? deviceIn(failure.firstBad, row.device).changes : [];
  const mark = ({run: other, outcome}) => {
    const label = `${runName(other)}: ${outcome ? OUTCOMES[outcomeIndex(outcome)].label : "Not in the run"}`;
    const href = address.of("case", {run: other.key, id: row.id, device: row.device});
    return h("td", h(`a.cell.${outcome ?? "not_run"}`, {href, title: label, "aria-label": label, "data-focus": other.key,
      "aria-current": other === run && "true", tabindex: other === run ? 0 : -1}, icon(outcome ?? "not_run")));
  };
  return card("History", `${day(shown[0].run)} to ${day(shown.at(-1).run)}`,
    failure && h("p", "First bad on ", h("b", to(failure.firstBad)),
      failure.lastGood ? ["; last good on ", to(failure.lastGood), "."] : "; it has never passed here."),
    changes.length > 0 && notice("info", `On the first bad night, ${row.device} changed: ${changes.join("; ")}`),
    h("table.nights", {"aria-label": "Runs. The arrow keys move between them."},
      h("tbody", {onkeydown: moveInMatrix}, h("tr", shown.map(mark)))));
}

function verdictCard(row) {
  const {diagnosis = [row.note].filter(Boolean), causes = [], probe, known, rerun} = row.result ?? {};
  const lines = diagnosis.length || row.status !== "pass" ? diagnosis : ["Every element is within its range."];
  return h(`section.card.verdict.${row.outcome}`,
    h("header", h("h2", statusBadge(row), ` on ${row.device}`, probe && h("span.muted", ` · ${probe} probe`)),
      h(".aside", causes.map((cause) => h("span.tag", cause)))),
    h(".diagnosis", lines.map((line) => h("p", line))),
    known && notice("known", known.fixed ? "Listed as a known issue, but it passes now: " : "Known issue: ", known.reason,
      known.link && [" (", outsideLink(known.link), ")"]),
    rerun && copyBox(rerun));
}

function figureTiles(row, figures) {
  if (!present(figures.elements)) return null;
  return h(".tiles",
    tile("Wrong elements", count(figures.wrong ?? 0), `of ${count(figures.elements)}${figures.open ? `, ${count(figures.open)} open` : ""}`),
    present(row.bits) && tile("Effective bits", bitsText(row.bits), present(figures.snr_db) && `SNR ${figure(figures.snr_db)} dB`),
    tile("Largest error", `${figure(row.ulp)} ULP`, `${figure(figures.max_abs)} absolute`),
    tile("Range used", figures.bound_used > 10 ? `${figure(figures.bound_used)}×` : `${figure(figures.bound_used * 100)}%`, "by the worst element"),
    present(row.seconds) && tile("Device time", duration(row.seconds), "for one run"));
}

function detailsCard(row, record, {kernel, unit, terms}) {
  const {probes, numerics, timing = {}, outputs, request} = row.result ?? {};
  const timed = Object.entries(timing).filter(([, time]) => present(time?.median));
  return card("Details", null, facts([
    ["device", [runtimeText(record), " ", evidenceTag(record)]],
    ["unit", unit],
    ["kernel", kernel],
    ["terms in a sum", terms && count(terms) || null],
    ["numerics", numerics && numericsText(numerics)],
    ["probes", probes?.length > 0 && probes.map((probe) => `${[probe.probe, probe.sizes].filter(Boolean).join(" at ")}: ${probe.status}`).join(", ")],
    ...timed.map(([phase, time]) => [`${phase} time`, `${duration(time.median)} ± ${duration(time.spread)}`]),
    ["hash of outputs", row.hash && h("code", row.hash)],
    ["beside the report", [...outputs ?? [], request].filter(Boolean).join(", ")],
  ]));
}

async function caseView(run) {
  const id = address.get("id");
  const [rows, head] = await Promise.all([loadCase(run, id), loadHead(run)]);
  const worst = [...rows].sort((a, b) => outcomeIndex(a.outcome) - outcomeIndex(b.outcome))[0];
  const row = address.get("device") ? rows.find(chosenBy("device")) : worst;
  if (!row) {
    return [heading(id || "Case"), empty(`The run of ${moment(run)} has no such result. `, link("cases", {q: id}, "Search its cases."))];
  }
  const failing = row.outcome === "fail" || row.outcome === "known";
  const [turns, failures] = await Promise.all([site.history && loadTurns(id, row.device), failing ? loadFailures(run) : []]);
  const [elements, max_abs, bound_used, snr_db, open, terms, kernel, unit] = row.more ?? [];
  const title = heading(id, [opLink(row.op), row.dtype && ` · ${row.dtype}`, ` · ${moment(run)} UTC`]);
  title.querySelector("h1").replaceChildren(caseName(id));
  return [
    title,
    rows.length > 1 && h("nav.tabs", {"aria-label": "Devices"}, rows.map((other) => h("a", {
      href: address.with({device: other.device}), "aria-current": other === row && "page", "data-focus": `on ${other.device}`,
    }, icon(other.outcome), other.device, h("span.muted", other.status)))),
    verdictCard(row),
    figureTiles(row, row.result?.figures ?? {elements, max_abs, bound_used, snr_db, open}),
    row.result?.picture && pictureCards(row.result.picture),
    site.runs.length > 1 && historyCard(run, row, turns, failures.find((one) => one.id === id && one.device === row.device)),
    row.result?.log && card("The device's log", null, scroller("The device's log", h("pre", row.result.log))),
    detailsCard(row, recordOf(head, row.device), {kernel, unit, terms}),
  ];
}
