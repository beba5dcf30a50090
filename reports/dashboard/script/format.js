// Numbers, times and names as people read them.

const NONE = "–";

function count(n) {
  return String(Math.round(n)).replace(/\B(?=(\d{3})+$)/g, ",");
}

function plural(n, one, many = `${one}s`) {
  return `${count(n)} ${n === 1 ? one : many}`;
}

// Rounded down, so that 100% means all.
function percent(share) {
  if (!present(share)) return NONE;
  return share === 1 ? "100%" : `${(Math.floor(share * 1000 + 1e-9) / 10).toFixed(1)}%`;
}

function figure(x, digits = 3) {
  if (!present(x)) return NONE;
  const size = Math.abs(x);
  // The site's data has 1e308 for what is larger.
  if (size >= 1e308) return x < 0 ? "−∞" : "∞";
  if (size === 0 || (size >= 1e-3 && size < 1e5)) return String(Number(x.toPrecision(digits)));
  return x.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
}

function bitsText(bits) {
  return present(bits) ? bits.toFixed(1) : NONE;
}

function duration(seconds) {
  if (!present(seconds)) return NONE;
  const units = [[3600, "h"], [60, "min"], [1, "s"], [1e-3, "ms"], [1e-6, "µs"], [1e-9, "ns"]];
  const [size, unit] = units.find(([least]) => seconds >= least) ?? units[2];
  return `${figure(seconds / size)} ${unit}`;
}

// Times are in UTC, so that a shared link reads the same everywhere.
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

function day(run) {
  return `${Number(run.started.slice(8, 10))} ${MONTHS[run.started.slice(5, 7) - 1]}`;
}

function moment(run) {
  return `${day(run)} ${run.started.slice(0, 4)}, ${run.started.slice(11, 16)}${run.inMinute ? ` (${run.inMinute})` : ""}`;
}

function labelsOf(run) {
  return Object.entries(run.labels).map(([name, value]) => `${name}=${value}`);
}

function runName(run) {
  return [moment(run), ...(run.suite ? [] : ["findings"]), ...labelsOf(run)].join(" · ");
}

// As a word for a POSIX shell.
function shellQuoted(word) {
  return /^[\w/.,@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function typeName(dtype) {
  return dtype || "no type";
}

function shortType(dtype) {
  return dtype.replace("float", "f").replace("uint", "u").replace("int", "i") || "none";
}

function opName(op) {
  return op || "(unread case)";
}

function numericsText(numerics) {
  return Object.entries(numerics).map(([name, value]) => `${name}: ${value}`).join(", ") || "IEEE";
}

// With places to break a long id.
function caseName(id) {
  return h("span.id", id.split(/(?<=[/,])/).map((part) => [part, h("wbr")]));
}
