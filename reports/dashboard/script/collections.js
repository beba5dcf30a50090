// Grouping and ordering. Keys come from users' text, so they go in Maps and not in objects.

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

function sumOf(items, valueOf = (x) => x) {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

// Null if no item has a value.
function extreme(pick, items, valueOf) {
  const values = items.map(valueOf).filter(present);
  return values.length ? values.reduce((a, b) => pick(a, b)) : null;
}

function weightedMean(items, valueOf, weightOf) {
  const counted = items.filter((item) => present(valueOf(item)));
  const weight = sumOf(counted, weightOf);
  return weight ? sumOf(counted, (item) => valueOf(item) * weightOf(item)) / weight : null;
}

function geometricMean(items, valueOf, weightOf) {
  const mean = weightedMean(items, (item) => (valueOf(item) > 0 ? Math.log(valueOf(item)) : null), weightOf);
  return mean === null ? null : Math.exp(mean);
}

function order(a, b) {
  return a < b ? -1 : Number(a > b);
}

function distinct(items, valueOf) {
  return [...new Set(items.map(valueOf))].sort(order);
}

// One key for several texts.
function keyOf(...texts) {
  return texts.join("\0");
}
