// What a run records: one result for each case and device, and the facts around them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/device_facts.h"
#include "core/numerics.h"
#include "harness/judge/judge.h"
#include "harness/report/exit_code.h"

namespace oprig {

// The most bytes of outputs, or of a request, that are kept for one result.
inline constexpr uint64_t kMostKeptOfOne = 32 << 20;

struct Result {
  // Its place in the report: by case, then by device.
  size_t order = 0;
  std::string case_id;
  std::string op;
  std::optional<DType> dtype;
  std::string device;
  // Of the probe that decided, which is named; there is none if nothing ran.
  Verdict verdict;
  std::string probe;
  std::vector<TrialVerdict> probes;
  // Which of the case's trials that was. For a mismatch, what the device gave, and where that is
  // kept in the report's folder.
  size_t trial = 0;
  std::vector<Tensor> outputs;
  std::vector<std::string> output_files;
  // For any fault of the device: what it was asked, for the bridge's --replay; where that is kept;
  // and the command that replays it, which is shown but not stored.
  std::string request;
  std::string request_file;
  std::string replay;
  // Of the outputs of all probes.
  std::optional<uint64_t> hash;
  std::optional<Numerics> numerics;
  std::string kernel;
  double build_seconds = 0;
  double run_seconds = 0;
  double total_seconds = 0;
  std::string log;
  // Given if the result is not expected.
  std::string rerun;

  Status status() const { return verdict.status; }
  bool expected() const { return status() <= Status::kUnsupported; }
};

struct DeviceRecord {
  std::string name;
  std::optional<DeviceFacts> facts;
  // Why it could not be used, if so.
  std::string unavailable;
  // Each that it declared for some graph.
  std::vector<Numerics> numerics;
};

class Summary {
 public:
  void Add(Status status) { ++counts_[static_cast<size_t>(status)]; }
  int64_t operator[](Status status) const { return counts_[static_cast<size_t>(status)]; }
  int64_t total() const;
  int64_t device_faults() const;
  // The results that say whether a device is right.
  int64_t judged() const { return (*this)[Status::kPass] + device_faults(); }

 private:
  std::array<int64_t, kStatusNames.size()> counts_{};
};

// `complete` is false if the run was cut short.
ExitCode ExitCodeOf(const Summary& summary, bool complete);

}  // namespace oprig
