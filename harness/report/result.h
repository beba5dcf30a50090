// What came of one case on one device.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/numerics.h"
#include "harness/judge/judge.h"
#include "harness/judge/sketch.h"

namespace oprig {

// The most bytes of outputs, or of a request, that are kept for one result.
inline constexpr uint64_t kMostKeptOfOne = 32 << 20;

// What a failure is known by, or a pass that was not to be expected.
struct Known {
  std::string reason;
  std::string link;
  // The entry's file and line, or the baseline.
  std::string source;
  bool fixed = false;
  // Whether it is only that the baseline had it too.
  bool baseline = false;
};

// In seconds. The spread is the range of the middle half of the runs.
struct Measured {
  double median = 0;
  double spread = 0;
};

struct Timing {
  int64_t runs = 0;
  double build = 0;
  Measured transfer;
  Measured run;
  // By the device's own clock.
  std::optional<Measured> device;
};

// Causes that come from trying a failure again, and not from its outputs.
inline constexpr const char* kAfterEarlierCase = "earlier_case";
inline constexpr const char* kUnsteady = "unsteady";
inline constexpr const char* kWeakUnit = "weak_unit";
inline constexpr const char* kWedges = "wedges";
inline constexpr const char* kCutShort = "cut_short";

struct Result {
  // Its place in the report: by case, then by device.
  size_t order = 0;
  std::string case_id;
  std::string op;
  std::optional<DType> dtype;
  std::string device;
  // The board of a pool on which it ran.
  std::string unit;
  // Whether that was set aside afterwards.
  bool unit_died = false;
  // Of the probe that decided, which is named; there is none if nothing ran.
  Verdict verdict;
  std::string probe;
  std::vector<TrialVerdict> probes;
  // Which of the case's trials that was. For a mismatch, what the device gave, and where that is
  // kept in the report's folder.
  size_t trial = 0;
  std::vector<Tensor> outputs;
  std::vector<std::string> output_files;
  // For any fault of the device: what it was asked, for the bridge's --replay, and where that is
  // kept.
  std::string request;
  std::string request_file;
  // Of the outputs of all probes, and of each of `probes` that ran.
  std::optional<uint64_t> hash;
  std::vector<std::optional<uint64_t>> probe_hashes;
  std::optional<Numerics> numerics;
  std::string kernel;
  double build_seconds = 0;
  double run_seconds = 0;
  // What no other device had needed before.
  double reference_seconds = 0;
  double total_seconds = 0;
  std::optional<Timing> timing;
  std::string log;
  // Given if the result is not expected.
  std::string rerun;
  // The ids of the cases that must run before it in the same worker for it to fail.
  std::vector<std::string> after;
  bool required = false;
  std::optional<Known> known;
  Sketch sketch;

  Status status() const { return verdict.status; }
  bool expected() const {
    if (known) return true;
    return status() <= (required ? Status::kPass : Status::kUnsupported);
  }
};

}  // namespace oprig
