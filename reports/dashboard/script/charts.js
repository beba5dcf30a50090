// Charts, by Chart.js. Series differ in dashes and points as well as in colour, and each chart has
// its numbers as a table.

const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [4, 4], [12, 5]];
const POINTS = ["circle", "rect", "triangle", "rectRot", "crossRot", "star"];
let chartLibrary;
// What draws the chart of each canvas once that is in the page, and the charts that are drawn.
const drawers = new WeakMap();
const drawn = [];

function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

function deviceLook(name) {
  const i = Math.max(site.devices.indexOf(name), 0);
  return {colour: `series-${i % 8}`, dash: DASHES[i % DASHES.length], point: POINTS[i % POINTS.length]};
}

// `series` have a `label`, a `look`, and `points` of {x, y}, where a null y is a gap. An axis has a
// `title`, `text(value)`, perhaps `ticks` and `log`, and any of Chart.js's own options under `scale`.
// `marks` are of {x, text}.
function chart({type = "line", label, series, x, y, marks = [], stacked = false, onPick}) {
  const canvas = h("canvas", {role: "img", "aria-label": label});
  drawers.set(canvas, () => new Chart(canvas, {
    type,
    data: {datasets: series.map((one) => dataset(one, type))},
    plugins: [markPlugin(marks)],
    options: {
      animation: false,
      maintainAspectRatio: false,
      layout: {padding: {top: marks.length ? 20 : 4, right: 8}},
      interaction: {mode: "nearest", intersect: false},
      onClick: (_, [hit]) => hit && onPick?.(series[hit.datasetIndex].points[hit.index].x),
      scales: {x: axis(x, stacked, false), y: axis(y, stacked, true)},
      plugins: {
        legend: {position: "bottom", labels: {usePointStyle: type === "line", boxWidth: 8, boxHeight: 8, padding: 14}},
        tooltip: {callbacks: {
          title: ([item]) => (x.long ?? x.text)(item.raw.x),
          label: (item) => `${item.dataset.label}: ${y.text(item.raw.y)}`,
          footer: ([item]) => marks.filter((mark) => mark.x === item.raw.x).map((mark) => mark.text),
        }},
      },
    },
  }));
  return h("figure", h(".chart", canvas), chartNumbers(label, series, x, y));
}

function dataset({label, look, points}, type) {
  const colour = themeColour(look.colour);
  const shared = {label, data: points, borderColor: colour, backgroundColor: look.hatched ? hatching(colour) : colour};
  if (type === "bar") return {...shared, borderWidth: look.hatched ? 1 : 0, barPercentage: 0.95, categoryPercentage: 0.95};
  const alone = (i) => !present(points[i - 1]?.y) && !present(points[i + 1]?.y);
  return {...shared, borderDash: look.dash, borderWidth: 1.75, pointStyle: look.point, clip: 8,
    pointRadius: points.map((_, i) => (points.length <= 40 || i === 0 || alone(i) ? 3 : 1))};
}

function hatching(colour) {
  const pen = h("canvas", {width: 6, height: 6}).getContext("2d");
  pen.fillStyle = colour;
  for (let i = 0; i < 18; ++i) pen.fillRect((Math.floor(i / 3) + i % 3) % 6, 5 - Math.floor(i / 3), 1, 1);
  return pen.createPattern(pen.canvas, "repeat");
}

function axis({title, text, log, ticks, scale}, stacked, grid) {
  return {
    type: log ? "logarithmic" : "linear",
    stacked,
    title: {display: Boolean(title), text: title},
    grid: {color: themeColour("line"), borderColor: themeColour("line"), drawOnChartArea: grid},
    ticks: {callback: (value) => text(value), maxRotation: 0, autoSkipPadding: 14, ...grid && {maxTicksLimit: 7}},
    afterBuildTicks(built) {
      if (ticks) built.ticks = ticks.filter((value) => value >= built.min && value <= built.max).map((value) => ({value}));
      else if (log) built.ticks = roundTicks(built.ticks);
    },
    ...scale,
  };
}

// Powers of ten if there are enough of them, and else 1, 2 and 5 times those.
function roundTicks(ticks) {
  const leading = (...digits) => ticks.filter(({value}) => digits.includes(Number(value.toExponential(3).split("e")[0])));
  return [leading(1), leading(1, 2, 5)].find((some) => some.length >= 3) ?? ticks;
}

// A numbered line at each mark.
function markPlugin(marks) {
  return {id: "marks", beforeDatasetsDraw({ctx, chartArea, scales}) {
    ctx.save();
    ctx.strokeStyle = ctx.fillStyle = themeColour("muted");
    ctx.setLineDash([3, 3]);
    ctx.textAlign = "center";
    ctx.textBaseline = "bottom";
    let taken = -Infinity;
    for (const [i, mark] of marks.entries()) {
      const at = scales.x.getPixelForValue(mark.x);
      ctx.stroke(new Path2D(`M${at} ${chartArea.top - 3}V${chartArea.bottom}`));
      if (at - taken < 16) continue;
      ctx.fillText(i + 1, at, chartArea.top - 5);
      taken = at;
    }
    ctx.restore();
  }};
}

function chartNumbers(label, series, x, y) {
  const ontoggle = ({target}) => {
    if (target.children.length > 1) return;
    const values = series.map((one) => new Map(one.points.map((point) => [point.x, point.y])));
    const columns = [{title: x.title ?? "Run", show: x.long ?? x.text}, ...series.map((one, i) => ({
      title: one.label, number: true, show: (at) => (present(values[i].get(at)) ? y.text(values[i].get(at)) : NONE),
    }))];
    target.append(table(label, columns, distinct(series.flatMap((one) => one.points), (point) => point.x))[0]);
  };
  return h("details.numbers", {ontoggle}, h("summary", "Numbers"));
}

async function drawCharts() {
  for (const old of drawn.splice(0)) old.destroy();
  const canvases = [...document.querySelectorAll("canvas")];
  if (!canvases.length) return;
  await (chartLibrary ??= loadScript("chart.js", site.version));
  Chart.defaults.color = themeColour("muted");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  for (const canvas of canvases) if (canvas.isConnected) drawn.push(drawers.get(canvas)());
}
