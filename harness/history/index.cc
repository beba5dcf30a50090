#include "harness/history/index.h"

#include "bridges/sdk/message_names.h"
#include "core/error.h"
#include "harness/report/report_json.h"

namespace oprig::history {
namespace {

// "oprg" in ASCII.
constexpr int64_t kApplicationId = 0x6F707267;
// Of the tables and of the site's pieces, which are made together.
constexpr int64_t kFormat = 2;

// docs/dashboard.md describes the columns.
constexpr const char* kTables = R"(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, started TEXT NOT NULL, seconds REAL NOT NULL,
  labels TEXT NOT NULL, suite TEXT NOT NULL, report TEXT NOT NULL, bytes INTEGER NOT NULL,
  shards INTEGER NOT NULL, compared INTEGER NOT NULL, head TEXT NOT NULL);
CREATE TABLE devices (
  run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL, position INTEGER NOT NULL,
  runtime TEXT, version TEXT, evidence TEXT,
  baseline INTEGER REFERENCES runs, changes TEXT NOT NULL, settings TEXT, gaps INTEGER,
  fail INTEGER, known INTEGER, pass INTEGER, inconclusive INTEGER, unsupported INTEGER,
  not_run INTEGER,
  PRIMARY KEY (run, device)) WITHOUT ROWID;
CREATE TABLE cases (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, op TEXT NOT NULL);
CREATE TABLE results (
  run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL,
  case_id INTEGER NOT NULL REFERENCES cases, dtype TEXT, unit TEXT,
  status TEXT NOT NULL, outcome TEXT NOT NULL, expected INTEGER NOT NULL, required INTEGER NOT NULL,
  bits REAL, max_ulp REAL, seconds REAL, hash TEXT, diagnosis TEXT,
  drift_elements INTEGER, drift_bits REAL, drift_snr_db REAL, drift_bound_used REAL,
  run_median REAL, run_spread REAL, clock_median REAL, clock_spread REAL,
  PRIMARY KEY (run, device, case_id)) WITHOUT ROWID;
CREATE TABLE details (
  run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL,
  case_id INTEGER NOT NULL REFERENCES cases, result TEXT NOT NULL,
  UNIQUE (run, device, case_id));
CREATE TABLE cells (
  run INTEGER NOT NULL REFERENCES runs, op TEXT NOT NULL, device TEXT NOT NULL, dtype TEXT NOT NULL,
  fail INTEGER, known INTEGER, pass INTEGER, inconclusive INTEGER, unsupported INTEGER,
  not_run INTEGER,
  measured INTEGER, mean_bits REAL, least_bits REAL, median_ulp REAL, max_ulp REAL,
  timed INTEGER, median_seconds REAL,
  PRIMARY KEY (run, op, device, dtype)) WITHOUT ROWID;
CREATE TABLE changes (
  run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL,
  case_id INTEGER NOT NULL REFERENCES cases, before TEXT, after TEXT,
  kind TEXT, regression INTEGER NOT NULL, text TEXT);
CREATE INDEX changes_by_run ON changes (run);
CREATE TABLE failures (
  run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL,
  case_id INTEGER NOT NULL REFERENCES cases, status TEXT NOT NULL, known INTEGER NOT NULL,
  first_bad INTEGER NOT NULL REFERENCES runs, last_good INTEGER REFERENCES runs,
  PRIMARY KEY (run, device, case_id)) WITHOUT ROWID;
CREATE VIEW history AS
  SELECT started, labels, name, op, results.*
  FROM results JOIN runs ON runs.id = run JOIN cases ON cases.id = case_id;
)";

template <typename Before, typename After>
void AddWithCounts(Statement& into, const Before& before, const Counts& counts,
                   const After& after) {
  std::apply([&](const auto&... all) { into.With(all...).Next(); },
             std::tuple_cat(before, counts, after));
}

uint64_t SizeOf(const ReportReader& report) { return std::filesystem::file_size(report.path()); }

// Not by a link such as "latest", which will lead elsewhere tomorrow.
std::string PlaceOf(const ReportReader& report) {
  return std::filesystem::weakly_canonical(report.path());
}

}  // namespace

Database OpenIndex(const std::filesystem::path& file) {
  const std::string foreign =
      Cat(file.native(), " is not the index of a dashboard (move it, or choose another --out)");
  Require(!std::filesystem::is_directory(file), foreign);
  Database index(file);
  if (index.Whole("SELECT count(*) FROM sqlite_master") == 0) {
    index.Transaction([&] {
      index.Script(Cat(kTables, "PRAGMA application_id = ", kApplicationId,
                       "; PRAGMA user_version = ", kFormat)
                       .c_str());
    });
  }
  Require(index.Whole("PRAGMA application_id") == kApplicationId, foreign);
  Require(index.Whole("PRAGMA user_version") == kFormat, file.native(),
          " was made by another version of oprig (remove it, and give all the reports again)");
  // In KiB: a night's results fit.
  index.Script("PRAGMA cache_size = -32768");
  return index;
}

std::vector<RunOutline> ReadOutlines(Database& index) {
  std::vector<RunOutline> runs;
  // Times are to the second. Within one, the run that was added first comes first.
  Statement rows = index.Query(R"(
      SELECT key, id, started, labels, suite, shards,
             json_extract(head, '$.run.budget') NOT NULL
               AND NOT json_extract(head, '$.run.interrupted')
      FROM runs ORDER BY started, id)");
  Statement devices = index.Prepare(R"(
      SELECT device, baseline, changes, settings, gaps,
             fail, known, pass, inconclusive, unsupported, not_run
      FROM devices WHERE run = ? ORDER BY position)");
  while (rows.Next()) {
    RunOutline run{std::string(rows.Text(0)), rows.Whole(1),
                   std::string(rows.Text(2)), std::string(rows.Text(3)),
                   std::string(rows.Text(4)), rows.Whole(5),
                   rows.Whole(6) != 0};
    for (devices.With(run.number); devices.Next();) {
      DeviceOutline& device = run.Device(devices.Text(0));
      device.baseline = devices.WholeOrNull(1);
      device.changes = devices.Text(2);
      device.settings = devices.Text(3);
      device.gaps = devices.Whole(4) != 0;
      for (int column = 5; int64_t & count : device.counts) count = devices.Whole(column++);
    }
    runs.push_back(std::move(run));
  }
  return runs;
}

int64_t BeginRun(Database& index, const ReportReader& report, const RunOutline& outline) {
  const auto find = [&] { return index.Whole("SELECT id FROM runs WHERE key = ?", outline.key); };
  const std::optional<int64_t> earlier = find();
  for (const char* table : {"devices", "results", "details", "cells"})
    index.Execute(Cat("DELETE FROM ", table, " WHERE run = ?"), earlier);
  index.Execute("REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?)", earlier, outline.key,
                outline.started, report.head().run.seconds, outline.labels, outline.suite,
                PlaceOf(report), SizeOf(report), outline.shards, HeadJson(report.head()));
  return find().value();
}

void EndRun(Database& index, const ReportHead& head, const RunOutline& outline,
            std::span<const Cell> cells) {
  const int64_t run = outline.number;
  Statement add =
      index.Prepare("INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const Cell& c : cells) {
    AddWithCounts(
        add, std::tie(run, c.op, c.device, c.dtype), c.counts,
        std::tie(c.measured, c.bits, c.least_bits, c.ulp, c.most_ulp, c.timed, c.seconds));
  }
  add = index.Prepare(
      R"(INSERT INTO devices VALUES
      (?, ?, ?, NULL, NULL, NULL, NULL, '[]', NULL, 0, ?, ?, ?, ?, ?, ?))");
  for (int position = 0; const DeviceOutline& device : outline.devices)
    AddWithCounts(add, std::tuple(run, device.name, position++), device.counts, std::tuple());
  for (const DeviceRecord& device : head.devices) {
    if (!device.facts) continue;
    index.Execute(
        "UPDATE devices SET runtime = ?, version = ?, evidence = ? WHERE run = ? AND device = ?",
        device.facts->runtime, device.facts->version,
        sdk::kEvidenceNames.at(static_cast<size_t>(device.facts->evidence)), run, device.name);
  }
}

bool RecogniseReport(Database& index, const ReportReader& report, const RunOutline& outline) {
  if (index.Whole("SELECT 1 FROM runs WHERE key = ? AND seconds > ?", outline.key,
                  report.head().run.seconds)) {
    return true;
  }
  if (!index.Whole("SELECT 1 FROM runs WHERE key = ? AND bytes = ? AND head = ?", outline.key,
                   SizeOf(report), HeadJson(report.head()))) {
    return false;
  }
  index.Execute("UPDATE runs SET report = ?2 WHERE key = ?1 AND report != ?2", outline.key,
                PlaceOf(report));
  return true;
}

std::filesystem::path ReportOf(Database& index, int64_t run) {
  Statement row = index.Query("SELECT report FROM runs WHERE id = ?", run);
  row.Next();
  return row.Text(0);
}

ReportHead ReadHead(Database& index, int64_t run) {
  Statement row = index.Query("SELECT head FROM runs WHERE id = ?", run);
  row.Next();
  return ParseHead(row.Text(0));
}

}  // namespace oprig::history
