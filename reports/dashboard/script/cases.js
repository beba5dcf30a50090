// All results of a run, to search, filter and sort.

async function casesView(run) {
  const [rows, cells] = await Promise.all([loadRows(run), loadCells(run)]);
  const matches = matcher(address.get("q"));
  const status = address.get("status");
  const types = address.values.get("dtype")?.split(",");
  const requiredOnly = address.get("required");
  const chosen = chosenBy("op", "device");
  // An outcome takes in several statuses. Some have one name, and then the outcome is meant.
  const field = outcomeIndex(status) < 0 ? "status" : "outcome";
  const shown = rows.filter((row) => chosen(row) && (!status || row[field] === status)
    && (!types || types.includes(row.dtype)) && (!requiredOnly || row.required) && matches(row.id, row.op, row.note));
  const statuses = [...SHOWN.map((i) => [OUTCOMES[i].name, OUTCOMES[i].label]),
    ...site.statuses.filter((name) => outcomeIndex(name) < 0).map((name) => [name, `Status: ${name}`])];
  const columns = [
    textColumn("Status", "status", statusBadge, {by: (row) => outcomeIndex(row.outcome) + row.id}),
    textColumn("Case", "id", (row) => [caseLink(run, row.id, row.device), row.note && h(".muted.clipped", row.note)]),
    textColumn("Op", "op", (row) => opLink(row.op), {wide: true}),
    textColumn("Device", "device"),
    textColumn("Type", "dtype", null, {wide: true}),
    numberColumn("Bits", "bits", bitsText, {wide: true}),
    numberColumn("ULP", "ulp", figure, {wide: true}),
    numberColumn("Time", "seconds", duration, {wide: true}),
  ];
  return [
    heading("Cases", `${moment(run)} UTC`),
    h(".controls", searchBox("Search cases and diagnoses", "q"),
      picker("Status", "status", [["", "All"], ...statuses]),
      filterPicker("Device", "device", run.devices.map((device) => device.name)),
      filterPicker("Op", "op", distinct(cells, (cell) => cell.op)),
      filterPicker("Type", "dtype", distinct(cells, (cell) => cell.dtype)),
      rows.some((row) => row.required) && picker("Cases", "required", [["", "All"], ["yes", "Required"]])),
    card(plural(shown.length, "result"), shown.length < rows.length && link("cases", {}, "Clear the filters"),
      shown.length ? table("Results", columns, shown, {sort: "status", pageSize: 50}) : empty("No result matches.")),
  ];
}
