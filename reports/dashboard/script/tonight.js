// One run at a glance.

function runNotices(run, head) {
  const unrun = run.devices.filter((device) => device.counts[NOT_RUN]);
  const {invalid} = head.summary;
  return [
    head.run.error && notice("fail", `The run broke off: ${head.run.error}`),
    head.run.shard && notice("info", `This is shard ${head.run.shard.index} of ${head.run.shard.count}; oprig merge joins them.`),
    !run.suite && notice("info", "A hunt or a reduction reports only what it found, so this has no pass rate."),
    head.devices.flatMap((device) => (device.units ?? []).filter((unit) => unit.unavailable).map((unit) =>
      notice("not_run", h("b", `${device.name}@${unit.name}`), ` is unavailable: ${unit.unavailable.split("\n")[0]}`))),
    head.run.interrupted && notice("not_run", "The run was interrupted."),
    invalid > 0 && notice("known", link("cases", {status: "invalid"}, plural(invalid, "result")),
      " could not be judged, because the case is at fault."),
    unrun.length > 0 && notice("not_run", "Not run, and so in no pass rate: ", unrun.map(({name, counts}, i) => [
      i > 0 && ", ", link("cases", {device: name, status: "not_run"}, `${plural(counts[NOT_RUN], "case")} on ${name}`)]), "."),
  ];
}

async function tonightView(run) {
  const [head, cells, news] = await Promise.all([loadHead(run), loadCells(run), loadNews(run)]);
  const totals = addCounts(run.devices);
  const compared = run.devices.some((device) => device.baseline !== null);
  const title = site.history && run === site.latest && run.suite ? "Tonight" : `${run.suite ? "Run" : "Findings"} of ${day(run)}`;
  const about = [`${moment(run)} UTC`, head.run.paths.join(", "),
    `${plural(sumOf(totals), "result")} in ${duration(head.run.seconds)}`, ...labelsOf(run)];
  return [
    heading(title, about.filter(Boolean).join(" · "), countLinks(totals, {})),
    runNotices(run, head),
    compared ? newsCard(run, news) : attentionCard(run, cells),
    cells.length > 0 && matrixCard(run, cells),
    run.devices.length > 0 && devicesSection(run, head),
    h("p.colophon", `Run on ${head.run.host}, with `, [`seed ${head.seed}`, head.run.strict && "--strict",
      head.run.tolerance && "a fixed --tolerance", head.run.retry === false && "--no-retry", head.run.timed && "--time",
      head.run.budget && `a budget of ${duration(head.run.budget)}`].filter(Boolean).join(", "), "."),
  ];
}
