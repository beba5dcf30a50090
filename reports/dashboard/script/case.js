// One case on one device.

// The outcome in each run that had the device. It is that of the run's baseline unless the run has a
// turn. So runs that go back to the same first one form a line, whose first turn tells the outcome of
// those before it. Other lines, with no turn, are of other cases or tell nothing new, and are left out.
function outcomesOverRuns(run, row, turns) {
  const turnIn = new Map(turns.map((turn) => [turn.run, turn]));
  const runs = site.runs.filter((one) => deviceIn(one, row.device));
  const lineOf = new Map();
  for (const one of runs) lineOf.set(one.number, lineOf.get(deviceIn(one, row.device).baseline) ?? one.number);
  const outcomes = new Map([[lineOf.get(run.number), row.outcome]]);
  for (const {number} of [...runs].reverse()) if (turnIn.has(number)) outcomes.set(lineOf.get(number), turnIn.get(number).before);
  return runs.flatMap((one) => {
    const {baseline, ran} = deviceIn(one, row.device);
    if (turnIn.has(one.number)) outcomes.set(one.number, turnIn.get(one.number).after);
    else if (outcomes.has(baseline)) outcomes.set(one.number, outcomes.get(baseline));
    return ran && !outcomes.has(one.number) ? [] : [{run: one, outcome: ran ? outcomes.get(one.number) : "not_run"}];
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

// For a result whose report has none. In a pool it names the board.
function rerunCommand(head, row, unit) {
  const device = unit && !row.device.includes("@") ? `${row.device}@${unit}` : row.device;
  const words = [...(head.run.command === "run" ? ["--device", device] : []), "--filter", row.id];
  return [head.command, ...words.map(shellQuoted)].join(" ");
}

function knownNotice({baseline, fixed, reason, link: bug}) {
  if (baseline) return notice("info", "It failed in the same way in the run's --baseline, which is no known issue.");
  return notice("known", fixed ? "Listed as a known issue, but it passes now: " : "Known issue: ", reason,
    bug && [" (", outsideLink(bug), ")"]);
}

function verdictCard(row, command) {
  const {diagnosis = [row.note].filter(Boolean), causes = [], probe, known, rerun = command} = row.result ?? {};
  const lines = diagnosis.length || row.status !== "pass" ? diagnosis : ["Every element is within its range."];
  return h(`section.card.verdict.${row.outcome}`,
    h("header", h("h2", statusBadge(row), ` on ${row.device}`, probe && h("span.muted", ` · ${probe} probe`)),
      h(".aside", causes.map((cause) => h("span.tag", cause)))),
    h(".diagnosis", lines.map((line) => h("p", line))),
    known && knownNotice(known),
    copyBox(rerun));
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
    verdictCard(row, rerunCommand(head, row, unit ?? row.result?.unit)),
    // The row has numbers where the result may have the word "inf".
    figureTiles(row, {elements, max_abs, bound_used, snr_db, open, wrong: row.result?.figures?.wrong}),
    row.result?.picture && pictureCards(row.result.picture),
    site.runs.length > 1 && historyCard(run, row, turns, failures.find((one) => one.id === id && one.device === row.device)),
    row.result?.log && card("The device's log", null, scroller("The device's log", h("pre", row.result.log))),
    detailsCard(row, recordOf(head, row.device), {kernel, unit, terms}),
  ];
}
