#include "harness/history/changes.h"

#include <algorithm>
#include <ranges>

#include "harness/diff/change.h"
#include "harness/diff/time_noise.h"
#include "harness/history/index.h"
#include "harness/history/results_table.h"

namespace oprig::history {
namespace {

// `visit` gets a null cursor for the run that lacks the case.
template <typename Visit>
void ForEachPair(Database& index, int64_t baseline, int64_t run, const std::string& device,
                 const Visit& visit) {
  ResultCursor before(index, baseline, device);
  ResultCursor after(index, run, device);
  const auto leads = [](const ResultCursor& one, const ResultCursor& other) {
    return one.valid() && (!other.valid() || one.case_number() <= other.case_number());
  };
  while (before.valid() || after.valid()) {
    const bool had = leads(before, after);
    const bool has = leads(after, before);
    visit((had ? before : after).case_number(), had ? &before : nullptr, has ? &after : nullptr);
    if (had) before.Advance();
    if (has) after.Advance();
  }
}

// A run and one of its baselines.
struct Pairing {
  Pairing(Database& index, int64_t baseline, const RunOutline& run)
      : before(ReadHead(index, baseline)),
        after(ReadHead(index, run.number)),
        circumstances(CircumstancesOf(before.run, after.run)) {
    if (!before.run.timed || !after.run.timed) return;
    TimeNoise noise;
    for (const DeviceOutline& device : run.devices) {
      ForEachPair(index, baseline, run.number, device.name,
                  [&](int64_t /*case*/, ResultCursor* was, ResultCursor* is) {
                    if (was != nullptr && is != nullptr) noise.Add(was->Read(), is->Read());
                  });
    }
    circumstances.time_ratio = std::max(circumstances.time_ratio, noise.Ratio());
  }

  // As a JSON list.
  std::string ChangesOf(const std::string& device) const {
    const auto was = std::ranges::find(before.devices, device, &DeviceRecord::name);
    const auto is = std::ranges::find(after.devices, device, &DeviceRecord::name);
    if (was == before.devices.end() || is == after.devices.end()) return "[]";
    sdk::JsonWriter json;
    json.List(DeviceChanges(*was, *is));
    return json.text();
  }

  ReportHead before, after;
  Circumstances circumstances;
};

void CompareResults(Database& index, int64_t baseline, int64_t run, const std::string& device,
                    const Circumstances& circumstances) {
  Statement add = index.Prepare("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  ForEachPair(
      index, baseline, run, device, [&](int64_t number, ResultCursor* was, ResultCursor* is) {
        std::optional<Recorded> earlier, later;
        const Recorded* before = was != nullptr ? &earlier.emplace(was->Read()) : nullptr;
        const Recorded* after = is != nullptr ? &later.emplace(is->Read()) : nullptr;
        const std::string_view from = was != nullptr ? was->outcome() : "";
        const std::string_view to = is != nullptr ? is->outcome() : "";
        const auto note = [&](const auto& kind, bool regression, const auto& text) {
          add.With(run, device, number, OrNull(from), OrNull(to), kind, regression, text).Next();
        };
        if (const std::optional<Change> change = Classify(before, after, circumstances)) {
          note(kChangeKinds.at(static_cast<size_t>(change->kind)).key, change->regression,
               Describe(change->kind, before, after));
        } else if (from != to) {
          note(std::nullopt, false, std::nullopt);
        }
      });
}

// A change of accuracy is one between passes, so nothing is left of a row that does not count.
void KeepCorroborated(Database& index, int64_t run, const std::string& device) {
  index.Execute(R"(
      DELETE FROM changes WHERE rowid IN (SELECT place FROM (
        SELECT changes.rowid AS place, count(*) OVER (PARTITION BY kind, op) AS alike
        FROM changes JOIN cases ON cases.id = case_id
        WHERE run = ? AND device = ? AND kind IN ('drift', 'more_accurate')) WHERE alike < ?))",
                run, device, kFewestToCorroborate);
  index.Execute("UPDATE changes SET regression = 1 WHERE run = ? AND device = ? AND kind = 'drift'",
                run, device);
}

// `earlier` are the runs in which the device ran, the latest first. A run that did
// not run the case neither begins nor ends a streak of failures.
void DateFailures(Database& index, int64_t run, const std::string& device,
                  const std::vector<const RunOutline*>& earlier) {
  Statement failing = index.Query(R"(
      SELECT case_id, status, outcome = 'known' FROM results
      WHERE run = ? AND device = ? AND outcome IN ('fail', 'known'))",
                                  run, device);
  Statement failed = index.Prepare(
      "SELECT first_bad, last_good FROM failures WHERE run = ? AND device = ? AND case_id = ?");
  Statement ran = index.Prepare(R"(SELECT outcome = 'pass' FROM results
      WHERE run = ? AND device = ? AND case_id = ? AND outcome != 'not_run')");
  Statement add = index.Prepare("INSERT INTO failures VALUES (?, ?, ?, ?, ?, ?, ?)");
  while (failing.Next()) {
    const int64_t id = failing.Whole(0);
    int64_t first_bad = run;
    std::optional<int64_t> last_good;
    bool unbroken = true;
    for (const RunOutline* outline : earlier) {
      const int64_t other = outline->number;
      if (failed.With(other, device, id).Next()) {
        if (unbroken) first_bad = failed.Whole(0);
        last_good = failed.WholeOrNull(1);
        break;
      }
      if (!ran.With(other, device, id).Next()) continue;
      if (ran.Whole(0) != 0) {
        last_good = other;
        break;
      }
      unbroken = false;
    }
    add.With(run, device, id, failing.Text(1), failing.Whole(2), first_bad, last_good).Next();
  }
}

// The latest first.
std::vector<const RunOutline*> RunsOf(const std::string& name, std::span<const RunOutline> runs) {
  std::vector<const RunOutline*> found;
  for (const RunOutline& run : runs | std::views::reverse) {
    for (const DeviceOutline& device : run.devices) {
      if (device.name == name && device.ran() && !run.suite.empty()) found.push_back(&run);
    }
  }
  return found;
}

// Against a run with gaps, old failures would be new, and fixes and drifts would not show. Against
// one with no case in common, such as another shard, all would have vanished.
const RunOutline* BaselineOf(Database& index, const RunOutline& run, const std::string& device,
                             const std::vector<const RunOutline*>& earlier) {
  if (run.suite.empty()) return nullptr;
  Statement common = index.Prepare(R"(
      SELECT 1 FROM results AS own CROSS JOIN results AS other USING (device, case_id)
      WHERE own.run = ? AND other.run = ? AND device = ? LIMIT 1)");
  for (const bool same_suite : {true, false}) {
    for (const bool gaps : {false, true}) {
      const auto found = std::ranges::find_if(earlier, [&](const RunOutline* other) {
        return (other->suite == run.suite) == same_suite &&
               std::ranges::find(other->devices, device, &DeviceOutline::name)->gaps == gaps &&
               (same_suite || common.With(run.number, other->number, device).Next());
      });
      if (found != earlier.end()) return *found;
    }
  }
  return nullptr;
}

// Where a budget ends varies, so what it leaves out is no gap.
bool HasGaps(Database& index, const RunRecord& record, int64_t run, const std::string& device) {
  return record.interrupted || !record.error.empty() ||
         index.Whole(R"(
      SELECT 1 FROM changes CROSS JOIN results USING (run, device, case_id)
      WHERE run = ? AND device = ? AND kind = 'not_run' AND (status != 'skipped' OR ?))",
                     run, device, !record.budget);
}

}  // namespace

void CompareRun(Database& index, RunOutline& run, std::span<const RunOutline> earlier) {
  index.Execute("DELETE FROM changes WHERE run = ?", run.number);
  index.Execute("DELETE FROM failures WHERE run = ?", run.number);
  const RunRecord record = ReadHead(index, run.number).run;
  std::map<int64_t, Pairing> pairings;
  for (DeviceOutline& device : run.devices) {
    const std::vector<const RunOutline*> before = RunsOf(device.name, earlier);
    device = {device.name, device.counts};
    if (const RunOutline* chosen = BaselineOf(index, run, device.name, before)) {
      const int64_t baseline = chosen->number;
      const Pairing& pairing = pairings.try_emplace(baseline, index, baseline, run).first->second;
      device.baseline = baseline;
      device.changes = pairing.ChangesOf(device.name);
      device.settings = Disagreement(pairing.before.run, record, false);
      CompareResults(index, baseline, run.number, device.name, pairing.circumstances);
      if (!pairing.circumstances.same_data) KeepCorroborated(index, run.number, device.name);
    }
    device.gaps = HasGaps(index, record, run.number, device.name);
    DateFailures(index, run.number, device.name, before);
    index.Execute(R"(UPDATE devices SET baseline = ?, changes = ?, settings = ?, gaps = ?
                     WHERE run = ? AND device = ?)",
                  device.baseline, device.changes, OrNull(device.settings), device.gaps, run.number,
                  device.name);
  }
  index.Execute("UPDATE runs SET compared = 1 WHERE id = ?", run.number);
}

}  // namespace oprig::history
