// What a run is to do: its cases and devices, what is expected of them, and which results are its.
#pragma once

#include "harness/diff/comparison.h"
#include "harness/known/expectations.h"
#include "harness/run/runner.h"

namespace oprig {

// As the options give it, without digests.
RunRecord RecordOf(const RunOptions& options);

// An earlier report that a run is held against.
class Baseline {
 public:
  // Throws InvalidInput.
  Baseline(const std::filesystem::path& report, const RunRecord& run, const Strings& devices);

  std::optional<Recorded> Before(const std::string& id, const std::string& device) const;
  // If `result` is a failure that the baseline has too.
  std::optional<Known> Excuse(const Recorded& result) const;
  const ResultIndex& index() const { return index_; }

 private:
  ResultIndex index_;
  std::map<std::string, std::string> counterparts_;
  Circumstances circumstances_;
};

struct Plan {
  CaseList cases;
  // None for a validation.
  std::vector<Device> devices;
  std::vector<Expectations> expectations;
  // The devices' names, or the reference's.
  Strings columns;
  // By a result's place: by case, then by column.
  std::vector<bool> wanted;
  // For failures that are run again: the unit that one needs, whether any needs earlier cases, and
  // how many are not among the cases.
  std::map<size_t, std::string> units;
  bool in_one_worker = false;
  int64_t failures_gone = 0;
  std::optional<Baseline> baseline;
  // For the user, about what may be a mistake.
  Strings notes;
};

// Appends the options of a command line that judges as `data` says.
void AddJudgingOptions(const DataOptions& data, Strings& words);

// These throw InvalidInput. The second gives `run` its digests.
std::vector<Device> DevicesOf(const RunOptions& options);
Plan MakePlan(const RunOptions& options, std::vector<Device> devices, RunRecord& run);

// Fills in the paths, devices and data of the run to which `rerun_failed` refers, where `options`
// has none; `seeded` says whether it has a seed. Throws InvalidInput.
void TakeOverFromReport(RunOptions& options, bool seeded);

}  // namespace oprig
