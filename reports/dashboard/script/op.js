// The list of ops, and one op's accuracy and time across devices and types.

// Cells taken together.
function combined(cells) {
  const counts = addCounts(cells);
  return {
    counts,
    results: sumOf(counts),
    failures: counts[FAIL],
    known: counts[KNOWN],
    unsupported: counts[UNSUPPORTED],
    rate: passRate(counts),
    bits: weightedMean(cells, (cell) => cell.bits, (cell) => cell.measured),
    leastBits: extreme(Math.min, cells, (cell) => cell.leastBits),
    mostUlp: extreme(Math.max, cells, (cell) => cell.mostUlp),
    seconds: geometricMean(cells, (cell) => cell.seconds, (cell) => cell.timed),
  };
}

// The types that have effective bits: the one with most results first, and of equals the finer.
function floatTypes(cells) {
  const types = [...groupBy(cells.filter((cell) => present(cell.bits)), (cell) => cell.dtype)]
    .map(([dtype, some]) => ({dtype, measured: sumOf(some, (cell) => cell.measured), bits: combined(some).bits}));
  return types.sort((a, b) => b.measured - a.measured || b.bits - a.bits).map(({dtype}) => dtype);
}

async function opsView(run) {
  const all = await loadCells(run);
  const matches = matcher(address.get("q"));
  const chosen = all.filter(chosenBy("device", "dtype"));
  // Bits of different types do not average.
  const [dtype] = floatTypes(chosen);
  const ops = [...groupBy(chosen, (cell) => cell.op)].filter(([op]) => matches(op)).map(([op, cells]) => {
    const {bits, leastBits} = combined(cells.filter((cell) => cell.dtype === dtype));
    const whole = combined(cells);
    return {op, ...whole, bits, leastBits, rate: run.suite && !mostlyUnrun(run, whole) ? whole.rate : null};
  }).sort((a, b) => order(a.op, b.op));
  const columns = [
    textColumn("Op", "op", (row) => h("b", opLink(row.op))),
    {title: "Outcomes", wide: true, show: (row) => h(".mix", {role: "img", title: countsText(row.counts)}, shareBar(row.counts))},
    numberColumn("Results", "results", count, {wide: true}),
    numberColumn("Failures", "failures", (n) => (n ? badge("fail", count(n)) : "0")),
    numberColumn("Known", "known", count, {wide: true}),
    numberColumn("Unsupported", "unsupported", count, {wide: true}),
    numberColumn("Pass rate", "rate", percent),
    numberColumn("Mean bits", "bits", bitsText),
    numberColumn("Least bits", "leastBits", bitsText, {wide: true}),
    numberColumn("Time", "seconds", duration, {wide: true}),
  ];
  return [
    heading("Ops", `${moment(run)} UTC`),
    h(".controls", searchBox("Find an op", "q"),
      filterPicker("Device", "device", run.devices.map((device) => device.name)),
      filterPicker("Type", "dtype", distinct(all, (cell) => cell.dtype))),
    card(plural(ops.length, "op"), dtype && `Bits are effective mantissa bits in ${dtype}`,
      ops.length ? table("Ops", columns, ops, {sort: "-failures", pageSize: 200}) : empty("No op matches.")),
  ];
}

// A bar for each device, in a group for each type. `place` maps a value to a share of the width.
function barsCard(title, aside, cells, valueOf, textOf, placeIn) {
  const shown = cells.filter((cell) => present(valueOf(cell)));
  if (!shown.length) return null;
  const place = placeIn(shown.map(valueOf));
  return card(title, aside, h(".bars", [...groupBy(shown, (cell) => cell.dtype)].map(([dtype, some]) =>
    some.map((cell, i) => h(i ? ".bar" : ".bar.first", h("b", i ? "" : typeName(dtype)), h("span.clipped", cell.device),
      h("span.track", h("i", {style: {
        width: `${100 * place(valueOf(cell))}%`, background: `var(--${deviceLook(cell.device).colour})`,
      }})), h("span.number", textOf(cell)))))));
}

function linearPlaces(values) {
  return (value) => value / Math.max(...values, Number.MIN_VALUE);
}

function logPlaces(values) {
  const least = Math.min(...values.filter(Boolean)) / 4;
  return (value) => (value ? Math.log(value / least) / Math.log(Math.max(...values) / least) : 0);
}

// The bins of a curve, as harness/judge/curve.h has them: the least size of input in each.
const CURVE = {side: 32, edge: (step) => 2 ** ((step - 1) / 2 - 8)};

function inputRange(bin) {
  const step = bin < CURVE.side ? CURVE.side - 1 - bin : bin - CURVE.side;
  const ends = [step ? figure(CURVE.edge(step)) : "0", step < CURVE.side - 1 ? figure(CURVE.edge(step + 1)) : "∞"];
  return bin < CURVE.side ? `−${ends[1]} to ${step ? "−" : ""}${ends[0]}` : ends.join(" to ");
}

// Bin b lies from b - 0.5 to b + 0.5 on the axis.
function inputTick(x) {
  const steps = x + 0.5 - CURVE.side;
  if (steps === 0) return "0";
  const size = CURVE.edge(Math.abs(steps));
  return (steps < 0 ? "−" : "") + (size < 1 ? `1/${1 / size}` : size);
}

function curveCards(curves) {
  const types = [...new Set([...floatTypes(curves), ...curves.map((curve) => curve.dtype)])];
  const dtype = address.get("dtype", types[0]);
  const typePicker = () => picker("Type", "dtype", types.map((type) => [type, type]), types[0]);
  const seriesOf = (pointsOf) => curves.filter((curve) => curve.dtype === dtype)
    .map((curve) => ({label: curve.device, look: deviceLook(curve.device), points: pointsOf(curve)}))
    .filter((series) => series.points.length);
  const draw = (label, series, x, y) => (series.length ? chart({label, series, x, y}) : empty(`No error in ${dtype}.`));
  const ticks = [-29, -23, -17, -11, -5, 0, 5, 11, 17, 23, 29].map((steps) => CURVE.side - 0.5 + steps);
  return [
    curves.some((curve) => curve.byInput.length) && card("Error against input value", typePicker(),
      draw("The largest error for each range of input",
        seriesOf((curve) => curve.byInput.map((ulps, x) => ({x, y: ulps || null}))),
        {title: "Input, by sign and size", text: inputTick, long: inputRange, ticks, scale: {min: -0.5, max: 63.5}},
        {title: "Largest error in ULP", text: figure, log: true}),
      h("p.footer.muted", "A line breaks where no input fell, or where there was no error.")),
    curves.some((curve) => curve.byTerms.length) && card("Error against the length of the sum", typePicker(),
      draw("The median relative error for each length of sum",
        seriesOf((curve) => curve.byTerms.map(([x, y]) => ({x, y}))),
        {title: "Terms in each sum", text: count, log: true},
        {title: "Relative RMS error, median", text: figure, log: true})),
  ];
}

async function opView(run) {
  const op = address.get("op");
  const [all, curves] = await Promise.all([loadCells(run), loadCurves(run, op)]);
  const own = all.filter((cell) => cell.op === op);
  if (!own.length) return [heading(opName(op)), empty("This run has no such op. ", link("ops", {}, "See those that it has."))];
  const types = floatTypes(own);
  const rank = ({dtype}) => (types.includes(dtype) ? types.indexOf(dtype) : types.length);
  const cells = own.sort((a, b) => rank(a) - rank(b) || order(a.dtype, b.dtype)
    || site.devices.indexOf(a.device) - site.devices.indexOf(b.device));
  const columns = [
    textColumn("Type", "dtype", (cell) => typeName(cell.dtype)),
    textColumn("Device", "device"),
    {title: "Outcomes", show: ({counts, device, dtype}) => countLinks(counts, {op, device, dtype})},
    numberColumn("Mean bits", "bits", bitsText),
    numberColumn("Least bits", "leastBits", bitsText),
    numberColumn("Median ULP", "ulp", figure),
    numberColumn("Largest ULP", "mostUlp", figure),
    numberColumn("Time", "seconds", duration),
  ];
  const floats = cells.filter((cell) => types.includes(cell.dtype));
  const charted = floats.length ? floats : cells;
  return [
    heading(opName(op), [`${moment(run)} UTC · `, link("cases", {op}, plural(sumOf(addCounts(cells)), "result")),
      site.history && [" · ", link("trends", {op}, "Trends")]], countLinks(addCounts(cells), {op})),
    h(".columns.three",
      barsCard("Effective bits", "Mean; more is better", charted, (cell) => cell.bits, (cell) => bitsText(cell.bits), linearPlaces),
      barsCard("Error in ULP", "Median case; log scale", charted, (cell) => cell.ulp, (cell) => figure(cell.ulp), logPlaces),
      barsCard("Device time", "Median case; log scale", charted, (cell) => cell.seconds, (cell) => duration(cell.seconds), logPlaces)),
    curveCards(curves),
    card("By type and device", "A case's ULP error is that of its worst element", table("By type and device", columns, cells)),
  ];
}
