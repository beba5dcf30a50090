// What a run says of its devices.

const EVIDENCE = new Map([
  ["hardware", "The device itself"],
  ["simulator", "A simulator of the device"],
  ["host", "A real runtime on the host's CPU"],
  ["stand-in", "A test double, which says nothing of a real device"],
]);

// A validation has no record for the reference.
function recordOf(head, name) {
  return head.devices.find((device) => device.name === name) ?? {name, numerics: []};
}

function runtimeText({runtime, version}) {
  return [runtime, version].filter(Boolean).join(" ");
}

function evidenceTag({evidence}) {
  return evidence && h("span.tag", {title: EVIDENCE.get(evidence)}, evidence);
}

function declaredText(record) {
  return record.numerics.map(numericsText).join("; ");
}

function unitFact(unit) {
  const state = unit.unavailable ? badge("not_run", "unavailable") : runtimeText(unit) || "not used";
  return [`unit ${unit.name}`, [state, unit.recoveries > 0 && `, recovered ${plural(unit.recoveries, "time")}`]];
}

// A merged report has each value that its parts had, as in "7 | 8".
function detailsOf(record, head) {
  return Object.entries(record.details ?? {}).map(([name, value]) =>
    [name, head.run.digests.merged && value.includes(" | ") ? `${value} (the merged runs differ)` : value]);
}

function deviceCard(run, device, head) {
  const record = recordOf(head, device.name);
  const rate = run.suite && !mostlyUnrun(run, device) ? passRate(device.counts) : null;
  const unjudged = device.counts[NOT_RUN] === sumOf(device.counts) ? "Not run"
    : judged(device.counts) ? "Mostly not run" : "Nothing judged";
  const gap = run.suite ? unjudged : plural(sumOf(device.counts), "finding");
  const details = detailsOf(record, head);
  return h("section.card.device",
    h("header", h("h3", device.name), evidenceTag(record)),
    h("p.muted", runtimeText(record) || (record.unavailable ? "It did not start" : "")),
    rate === null ? h("p.rate.gap", gap)
      : h("p.rate", percent(rate), h("span.muted", ` of ${count(judged(device.counts))} judged pass`)),
    shareBar(device.counts),
    countLinks(device.counts, {device: device.name}),
    record.unavailable && notice("not_run", record.unavailable),
    facts([...details, ...(record.units ?? []).map(unitFact), ["numerics", record.numerics.length > 0 && numericsList(record.numerics)]]));
}

function numericsList(declared) {
  const lines = declared.map((numerics) => h("div", numericsText(numerics)));
  return lines.length <= 2 ? lines : [lines[0], h("details", h("summary", `${lines.length - 1} more`), lines.slice(1))];
}

function devicesSection(run, head) {
  const lastRun = (name) => site.runs.findLast((other) => other.started <= run.started && deviceIn(other, name));
  const absent = site.devices.filter((name) => !deviceIn(run, name) && lastRun(name));
  return [
    h("h2.section", "Devices"),
    h(".devices", run.devices.map((device) => deviceCard(run, device, head))),
    absent.length > 0 && h("p.muted", "Not in this run: ", absent.map((name, i) =>
      [i > 0 && ", ", `${name} (last on `, link("tonight", {run: lastRun(name).key}, day(lastRun(name))), ")"])),
  ];
}
