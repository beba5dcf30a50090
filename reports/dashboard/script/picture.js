// The picture of a mismatch: where it is wrong, the sizes of its errors, and its worst elements.

// A cell is a digit, for the ninths of its elements that are wrong, or "?" if all are open.
function shareText(mark) {
  if (mark === "?") return "not judged";
  return {0: "none wrong", 9: "all wrong"}[mark] ?? `about ${Math.round(mark / 9 * 100)}% wrong`;
}

function heatClass(mark) {
  return mark === "?" ? "open" : ["none", "some", "some", "some", "some", "most", "most", "most", "most", "all"][mark];
}

function positions({axis, each}, cell, shape) {
  const [first, last] = [cell * each, Math.min((cell + 1) * each, shape[axis]) - 1];
  return `axis ${axis} at ${first === last ? first : `${first} to ${last}`}`;
}

function heatRows(rows, label, placeOf) {
  const width = rows[0].length;
  return h(".heat", {role: "img", "aria-label": label, style: {
    gridTemplateColumns: `repeat(${width}, 1fr)`, maxWidth: `${width * Math.min(26, Math.max(12, 260 / rows.length))}px`,
  }}, rows.map((row, y) => [...row].map((mark, x) => h(`i.${heatClass(mark)}`, {title: `${placeOf(x, y)}: ${shareText(mark)}`}))));
}

function axisText({axis, each}, shape) {
  return `axis ${axis}, ${count(shape[axis])} long${each > 1 ? `, ${each} to a cell` : ""}`;
}

function mapCard({output, shape, axes, map}) {
  if (!axes.length) return null;
  const wrongAt = (strip) => [...strip.cells].flatMap((mark, x) => (mark > "0" && mark !== "?" ? [positions(strip, x, shape)] : []));
  const keys = [["none", "None"], ["some", "Some"], ["most", "Most"], ["all", "All wrong"], ["open", "Not judged"]];
  return card("Where it is wrong", `${output}[${shape.join(", ")}]`,
    map && h(".plane", h("p.muted", `Down: ${axisText(map.down, shape)}. Across: ${axisText(map.across, shape)}.`),
      heatRows(map.rows, "The share of wrong elements over the last two axes",
        (x, y) => `${positions(map.down, y, shape)}, ${positions(map.across, x, shape)}`)),
    axes.map((strip) => h(".strip", h("span.muted", `Along ${axisText(strip, shape)}`),
      heatRows([strip.cells], `Wrong: ${wrongAt(strip).join(", ") || "none"}`, (x) => positions(strip, x, shape)))),
    h("p.legend.footer", keys.map(([name, text]) => h("span", h("span.heat", h(`i.${name}`)), text))));
}

// Bin 0 has no error, bin 1 up to half an ulp, each next one up to four times as much, and the last
// two all that is larger and all that is not finite, as in harness/judge/picture.h.
function histogramCard({histogram: {right, wrong}}) {
  const BINS = 20;
  const edge = (bin) => figure(0.5 * 4 ** (bin - 1), bin < 10 ? 5 : 2);
  const text = (bin) => ({0: "0", [BINS - 2]: "more", [BINS - 1]: "NaN, ∞"}[bin] ?? `≤ ${edge(bin)}`);
  const series = [["In range", right, {colour: "pass-solid"}], ["Wrong", wrong, {colour: "fail-solid", hatched: true}]]
    .map(([label, counts, look]) => ({label, look, points: counts.map((y, x) => ({x, y})).filter(({y}) => y)}));
  const last = Math.max(right.length, wrong.length, 6) - 1;
  return card("Sizes of the errors", null, chart({
    type: "bar", label: "How many elements have each size of error", series, stacked: true,
    x: {title: "Error in ULP", text, ticks: [...Array(last + 1).keys()], scale: {min: -0.5, max: last + 0.5, offset: false}},
    y: {title: "Elements", text: count, log: true, scale: {min: 0.5}},
  }));
}

function worstCard({worst}) {
  const numbers = ["Got", "Reference", "From", "To", "Error", "ULP"];
  const verdictOf = (element) => element.at(-1);
  return card("The worst elements", null, table("The worst elements", [
    {title: "Element", show: ([name]) => h("code", name)},
    {title: "Verdict", show: (element) => badge({wrong: "fail", right: "pass"}[verdictOf(element)] ?? "inconclusive", verdictOf(element))},
    ...numbers.map((title, i) => ({title, number: true, show: (element) => h("code", element[i + 1])})),
  ], worst));
}

function pictureCards(picture) {
  return [h(".columns", mapCard(picture), histogramCard(picture)), worstCard(picture)];
}
