#include "harness/history/changes.h"

#include <ranges>

namespace oprig::history {
namespace {

constexpr const char* kResultsOfDevice = R"(
    SELECT case_id, unit, outcome, status, required, bits, max_ulp, seconds, hash, note
    FROM results WHERE run = ? AND device = ? ORDER BY case_id, unit)";

// A device's results in one run, in order.
class Cursor {
 public:
  Cursor(Database& index, int64_t run, const std::string& device)
      : rows_(index.Query(kResultsOfDevice, run, device)), valid_(rows_.Next()) {}

  bool valid() const { return valid_; }
  void Advance() { valid_ = rows_.Next(); }
  std::pair<int64_t, std::string_view> place() const { return {rows_.Whole(0), rows_.Text(1)}; }
  std::string_view outcome() const { return rows_.Text(2); }
  std::string_view note() const { return rows_.Text(9); }

 private:
  Statement rows_;
  bool valid_;
};

void CompareResults(Database& index, int64_t run, const DeviceOutline& device) {
  Cursor before(index, device.baseline.value(), device.name);
  Cursor after(index, run, device.name);
  Statement add = index.Prepare("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)");
  while (before.valid() || after.valid()) {
    const bool had = before.valid() && (!after.valid() || before.place() <= after.place());
    const bool has = after.valid() && (!before.valid() || after.place() <= before.place());
    const std::string_view was = had ? before.outcome() : "";
    const std::string_view is = has ? after.outcome() : "";
    std::string_view kind = was == is ? "" : is == "fail" ? "new_failure" : is == "pass" ? "fixed" : "";
    if (was != is || !kind.empty()) {
      add.With(run, device.name, (has ? after : before).place().first, OrNull(was), OrNull(is),
               OrNull(kind), OrNull(has ? after.note() : ""))
          .Next();
    }
    if (had) before.Advance();
    if (has) after.Advance();
  }
}

// `earlier` are the numbers of the runs in which the device ran, the latest first. A run that did
// not run the case neither begins nor ends a streak of failures.
void DateFailures(Database& index, int64_t run, const std::string& device,
                  const std::vector<int64_t>& earlier) {
  Statement failing = index.Query(R"(
      SELECT case_id, status, min(outcome) = 'known' FROM results
      WHERE run = ? AND device = ? AND outcome IN ('fail', 'known') GROUP BY case_id)",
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
    for (const int64_t other : earlier) {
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

std::vector<int64_t> RunsOf(const std::string& name, std::span<const RunOutline> runs) {
  std::vector<int64_t> numbers;
  for (const RunOutline& run : runs | std::views::reverse) {
    for (const DeviceOutline& device : run.devices) {
      if (device.name == name && device.ran()) numbers.push_back(run.number);
    }
  }
  return numbers;
}

}  // namespace

void CompareRun(Database& index, RunOutline& run, std::span<const RunOutline> earlier) {
  index.Execute("DELETE FROM changes WHERE run = ?", run.number);
  index.Execute("DELETE FROM failures WHERE run = ?", run.number);
  for (DeviceOutline& device : run.devices) {
    const std::vector<int64_t> before = RunsOf(device.name, earlier);
    device.baseline.reset();
    device.changes = "[]";
    if (device.ran() && !before.empty()) {
      device.baseline = before.front();
      CompareResults(index, run.number, device);
    }
    DateFailures(index, run.number, device.name, before);
    index.Execute("UPDATE devices SET baseline = ?, changes = ? WHERE run = ? AND device = ?",
                  device.baseline, device.changes, run.number, device.name);
  }
  index.Execute("UPDATE runs SET compared = 1 WHERE id = ?", run.number);
}

void WriteKinds(sdk::JsonWriter& json) { json.Raw(R"({"name":"new_failure","regression":true},{"name":"fixed"})"); }
size_t KindRank(std::string_view name) { return name == "fixed"; }

}  // namespace oprig::history
