// What became of one case between two runs, and what changed around it.
#pragma once

#include "harness/report/recorded.h"

namespace oprig {

// In the order in which they are shown.
enum class ChangeKind : uint8_t {
  kNewFailure,
  kOtherFailure,
  kFlake,
  kOneUnit,
  kLostSupport,
  kVanished,
  kDrift,
  kSlower,
  kOtherBits,
  kNotRun,
  kFixed,
  kGainedSupport,
  kMoreAccurate,
  kFaster,
  kAdded,
};

struct ChangeKindName {
  std::string_view key;
  std::string_view heading;
};
inline constexpr std::array<ChangeKindName, 15> kChangeKinds = {{
    {"new_failure", "New failures"},
    {"other_failure", "Failing in another way"},
    {"flake", "New flakes"},
    {"weak_unit", "Failing on one unit"},
    {"lost_support", "Lost support"},
    {"vanished", "Vanished cases"},
    {"drift", "Less accurate"},
    {"slower", "Slower"},
    {"other_bits", "Other bits"},
    {"not_run", "Not run"},
    {"fixed", "Fixed"},
    {"gained_support", "Gained support"},
    {"more_accurate", "More accurate"},
    {"faster", "Faster"},
    {"added", "New cases"},
}};

struct Change {
  ChangeKind kind;
  bool regression = false;
};

// With other data, about one case in 10,000 meets a tie or a step that costs it many bits. A change
// of accuracy then counts only if this many cases of its op and device have it.
inline constexpr int64_t kFewestToCorroborate = 3;

// What holds for two runs as wholes.
struct Circumstances {
  // Whether a case had the same inputs in both.
  bool same_data = true;
  // Whether the later run was meant to have all the cases of the earlier.
  bool same_cases = true;
  // The least ratio of two times that is not noise.
  double time_ratio = 1.5;
};

Circumstances CircumstancesOf(const RunRecord& before, const RunRecord& after);

// What the accuracy of passes is compared by: the figures of the first probe of ordinary values
// that passed, or null.
const RecordedFigures* DriftFigures(const Recorded& result);

// Either may be null, if its run lacks the case. Nothing if there is no change to tell.
// The dashboard keeps only what this reads of a pass: see history/results_table.cc.
std::optional<Change> Classify(const Recorded* before, const Recorded* after,
                               const Circumstances& circumstances);

// For two devices that should agree bit for bit. Empty if no probe ran on both.
struct BitComparison {
  std::vector<std::string> same;
  std::vector<std::string> other;
};
BitComparison CompareBits(const Recorded& one, const Recorded& another);

// The same measure of each: the device's own clock, or else the run. Nothing unless both have one.
std::optional<std::pair<Measured, Measured>> TimesOf(const Recorded& before, const Recorded& after);

// A line such as "pass, now mismatch: 3 of 27 elements of Y wrong".
std::string Describe(ChangeKind kind, const Recorded* before, const Recorded* after);

// Lines such as "version: 2.6.3, now 3.1".
std::vector<std::string> DeviceChanges(const DeviceRecord& before, const DeviceRecord& after);
std::vector<std::string> RunChanges(const RunRecord& before, const RunRecord& after);

}  // namespace oprig
