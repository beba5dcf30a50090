#include "harness/history/index.h"

#include "core/error.h"

namespace oprig::history {
namespace {

// "oprg" in ASCII.
constexpr int64_t kApplicationId = 0x6F707267;
// Of the tables and of the site's pieces, which are made together.
constexpr int64_t kFormat = 1;

// docs/dashboard.md describes the columns.
constexpr const char* kTables = R"(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, started TEXT NOT NULL, seconds REAL NOT NULL,
  labels TEXT NOT NULL, command TEXT NOT NULL, host TEXT NOT NULL, report TEXT NOT NULL,
  bytes INTEGER NOT NULL, shards INTEGER NOT NULL, compared INTEGER NOT NULL);
CREATE TABLE devices (
  run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL, position INTEGER NOT NULL,
  runtime TEXT, version TEXT, evidence TEXT, record TEXT,
  baseline INTEGER REFERENCES runs, changes TEXT NOT NULL,
  fail INTEGER, known INTEGER, pass INTEGER, inconclusive INTEGER, unsupported INTEGER,
  not_run INTEGER,
  PRIMARY KEY (run, device)) WITHOUT ROWID;
CREATE TABLE cases (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, op TEXT NOT NULL);
CREATE TABLE results (
  run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL,
  case_id INTEGER NOT NULL REFERENCES cases, unit TEXT NOT NULL, dtype TEXT,
  status TEXT NOT NULL, outcome TEXT NOT NULL, required INTEGER NOT NULL,
  bits REAL, max_ulp REAL, seconds REAL, hash TEXT, note TEXT,
  PRIMARY KEY (run, device, case_id, unit)) WITHOUT ROWID;
CREATE TABLE cells (
  run INTEGER NOT NULL REFERENCES runs, op TEXT NOT NULL, device TEXT NOT NULL, dtype TEXT NOT NULL,
  fail INTEGER, known INTEGER, pass INTEGER, inconclusive INTEGER, unsupported INTEGER,
  not_run INTEGER,
  measured INTEGER, mean_bits REAL, least_bits REAL, median_ulp REAL, max_ulp REAL,
  timed INTEGER, median_seconds REAL,
  PRIMARY KEY (run, op, device, dtype)) WITHOUT ROWID;
CREATE TABLE changes (
  run INTEGER NOT NULL REFERENCES runs, device TEXT NOT NULL,
  case_id INTEGER NOT NULL REFERENCES cases, before TEXT, after TEXT, kind TEXT, text TEXT);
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

int64_t AddRun(Database& index, const Source& source) {
  const RunOutline& outline = source.outline();
  const RunFacts& facts = source.facts();
  const auto find = [&] { return index.Whole("SELECT id FROM runs WHERE key = ?", outline.key); };
  const std::optional<int64_t> earlier = find();
  for (const char* table : {"devices", "results", "cells"})
    index.Execute(Cat("DELETE FROM ", table, " WHERE run = ?"), earlier);
  index.Execute("REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)", earlier, outline.key,
                outline.started, facts.seconds, outline.labels, facts.command, facts.host,
                facts.report, facts.bytes);
  return find().value();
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
  // Times are to the second. Within one, the reports' paths keep the order the same in every site.
  Statement rows =
      index.Query("SELECT key, id, started, labels, shards FROM runs ORDER BY started, report, key");
  Statement devices = index.Prepare(R"(
      SELECT device, baseline, changes, fail, known, pass, inconclusive, unsupported, not_run
      FROM devices WHERE run = ? ORDER BY position)");
  while (rows.Next()) {
    RunOutline run{std::string(rows.Text(0)), rows.Whole(1), std::string(rows.Text(2)),
                   std::string(rows.Text(3)), rows.Whole(4)};
    for (devices.With(run.number); devices.Next();) {
      DeviceOutline& device = run.Device(devices.Text(0));
      device.baseline = devices.WholeOrNull(1);
      device.changes = devices.Text(2);
      for (int column = 3; int64_t& count : device.counts) count = devices.Whole(column++);
    }
    runs.push_back(std::move(run));
  }
  return runs;
}

RunInserter::RunInserter(Database& index, const Source& source)
    : index_(index),
      source_(source),
      run_(AddRun(index, source)),
      find_case_(index.Prepare("SELECT id, op FROM cases WHERE name = ?")),
      add_case_(index.Prepare(R"(INSERT INTO cases (name, op) VALUES (?1, ?2)
                                 ON CONFLICT (name) DO UPDATE SET op = ?2)")),
      add_result_(index.Prepare(
          "REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")) {}

int64_t RunInserter::CaseNumber(const Entry& entry) {
  if (last_case_ == entry.id) return last_number_;
  if (!find_case_.With(entry.id).Next() || (!entry.op.empty() && find_case_.Text(1) != entry.op)) {
    add_case_.With(entry.id, entry.op).Next();
    find_case_.With(entry.id).Next();
  }
  last_case_ = entry.id;
  return last_number_ = find_case_.Whole(0);
}

void RunInserter::Add(const Entry& e) {
  // Why a case is unsupported is the same each night, and would be most of the index.
  const bool failed = e.outcome == Outcome::kFail || e.outcome == Outcome::kKnown;
  add_result_
      .With(run_, e.device, CaseNumber(e), e.unit, OrNull(e.dtype), Name(e.status), Name(e.outcome),
            e.required, e.bits, e.max_ulp, e.seconds, OrNull(e.hash), OrNull(failed ? e.note : ""))
      .Next();
}

void RunInserter::Finish(const RunOutline& outline, std::span<const Cell> cells) {
  const auto add = [&](Statement& into, const Counts& counts, const auto& before, const auto& after) {
    std::apply([&](const auto&... all) { into.With(all...).Next(); },
               std::tuple_cat(before, counts, after));
  };
  Statement add_cell = index_.Prepare(
      "INSERT INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const Cell& c : cells) {
    add(add_cell, c.counts, std::tie(run_, c.op, c.device, c.dtype),
        std::tie(c.measured, c.bits, c.least_bits, c.ulp, c.most_ulp, c.timed, c.seconds));
  }
  Statement add_device = index_.Prepare(
      "INSERT INTO devices VALUES (?, ?, ?, NULL, NULL, NULL, NULL, NULL, '[]', ?, ?, ?, ?, ?, ?)");
  for (int position = 0; const DeviceOutline& device : outline.devices)
    add(add_device, device.counts, std::tuple(run_, device.name, position++), std::tuple());
  for (const DeviceText& d : source_.facts().devices) {
    index_.Execute(R"(UPDATE devices SET runtime = ?, version = ?, evidence = ?, record = ?
                      WHERE run = ? AND device = ?)",
                   OrNull(d.runtime), OrNull(d.version), OrNull(d.evidence), d.record, run_, d.name);
  }
  index_.Execute("UPDATE runs SET shards = ? WHERE id = ?", outline.shards, run_);
}

}  // namespace oprig::history
