// Loading the site's data. It comes in pieces by script tags, since a page from a file may not fetch.
// harness/history/pieces.h has the layout.

const DATA = "oprig-data";
const arrived = new Map();
const requested = new Map();
let site;

// Each statement of a piece calls this.
function oprig(name, items) {
  if (!arrived.has(name)) arrived.set(name, []);
  arrived.get(name).push(items);
}

function loadScript(path, version) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${DATA}/${path} could not be loaded. It belongs beside this page.`));
    document.head.append(h("script", {src: `${DATA}/${path}?${version}`, charset: "utf-8", onload, onerror}));
  });
}

// The items of a piece, each as `read` makes it.
function load(name, read = (item) => item) {
  if (!requested.has(name)) {
    requested.set(name, loadScript(`${name}.js`, site?.revision ?? Date.now()).then(() => {
      if (!arrived.has(name)) throw new Error(`${DATA}/${name}.js is damaged.`);
      const items = arrived.get(name).flat();
      arrived.delete(name);
      return items.map(read);
    }));
  }
  return requested.get(name);
}

// FNV-1a of the UTF-8 bytes, as ShardOf in pieces.cc.
function shardOf(text, shards) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 8) % shards;
}

async function loadSite() {
  [site] = await load("site");
  site.byNumber = new Map(site.runs.map((run) => [run.number, run]));
  site.devices = [...new Set(site.runs.flatMap((run) => run.devices.map((device) => device.name)))];
  // A hunt has no suite, and is no night.
  site.latest = site.runs.findLast((run) => run.suite) ?? site.runs.at(-1);
  for (const runs of groupBy(site.runs, (run) => run.started.slice(0, 16)).values()) {
    if (runs.length > 1) for (const [i, run] of runs.entries()) run.inMinute = i + 1;
  }
}

function findRun(key) {
  const run = key ? site.runs.find((candidate) => candidate.key === key) : site.latest;
  if (!run) throw new Error(`This site has no run ${key}.`);
  return run;
}

function deviceIn(run, name) {
  return run.devices.find((device) => device.name === name);
}

// The report without its results. `command` is how to run its cases again, but for the devices.
async function loadHead(run) {
  const [head, [command, seed]] = await load(`${run.key}/head`);
  return {...head, command, seed};
}

function readCell([op, device, dtype, counts, measured, bits, leastBits, ulp, mostUlp, timed, seconds, example, note]) {
  return {op, device, dtype, counts, measured, bits, leastBits, ulp, mostUlp, timed, seconds, example, note};
}

// One for each op, device and type.
function loadCells(run) {
  return load(`${run.key}/cells`, readCell);
}

async function loadCurves(run, op) {
  const cells = await loadCells(run);
  const curves = await load(`${run.key}/curves`, ([cell, byInput, byTerms]) => ({...cells[cell], byInput, byTerms}));
  return curves.filter((curve) => curve.op === op);
}

async function loadShard(run, shard) {
  const cells = await loadCells(run);
  let id;
  return load(`${run.key}/rows-${shard}`, ([own, cell, status, outcome, required, note, bits, ulp, seconds, hash, more]) => {
    // 0 repeats the id of the row before.
    if (own !== 0) id = own;
    const {op, device, dtype} = cells[cell];
    return {id, op, device, dtype, status: site.statuses[status], outcome: OUTCOMES[outcome].name,
      required, note, bits, ulp, seconds, hash, more};
  });
}

function loadRows(run) {
  run.rows ??= Promise.all(Array.from({length: run.shards}, (_, shard) => loadShard(run, shard)))
    .then((shards) => shards.flat());
  return run.rows;
}

// A row for each device, with the whole result where that has more to say.
async function loadCase(run, id) {
  const shard = shardOf(id, run.shards);
  const [rows, results] = await Promise.all([loadShard(run, shard), load(`${run.key}/results-${shard}`)]);
  return rows.filter((row) => row.id === id).map((row) => ({
    ...row, result: results.find((result) => result.case === id && result.device === row.device),
  }));
}

// The rest is history, which the page beside a report lacks.

function loadNews(run) {
  return site.history ? load(`${run.key}/news`) : [];
}

function loadChanges(run) {
  const read = ([id, device, op, kind, regression, text]) => ({id, device, op, kind, regression, text});
  return site.history ? load(`${run.key}/changes`, read) : [];
}

function loadFailures(run) {
  if (!site.history) return [];
  return load(`${run.key}/failures`, ([id, device, op, status, known, firstBad, lastGood]) => ({
    id, device, op, status, known, firstBad: site.byNumber.get(firstBad), lastGood: site.byNumber.get(lastGood),
  }));
}

async function loadBlocks(name, read) {
  return (await Promise.all(site.blocks.map((block) => load(`nights/${block}-${name}`, read)))).flat();
}

// The cells of all runs for one op, or for all ops together.
async function loadTrend(op) {
  const name = op === null ? "totals" : `cells-${shardOf(op, site.shards)}`;
  const cells = await loadBlocks(name, ([run, ...cell]) => ({run, ...readCell(cell)}));
  return op === null ? cells : cells.filter((cell) => cell.op === op);
}

// Each run in which the case's outcome on the device was not that of the run it was compared with.
async function loadTurns(id, device) {
  const read = ([run, own, on, before, after]) => ({run, id: own, device: on, before, after});
  const turns = await loadBlocks(`turns-${shardOf(id, site.shards)}`, read);
  return turns.filter((turn) => turn.id === id && turn.device === device);
}
