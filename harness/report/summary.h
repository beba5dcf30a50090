// Counts of results, and the exit code that follows from them.
#pragma once

#include <array>

#include "core/status.h"
#include "harness/report/exit_code.h"

namespace oprig {

struct Recorded;

class Summary {
 public:
  // Of results that are neither known nor required.
  void Add(Status status, int64_t count = 1);
  void Add(const Recorded& result);

  int64_t operator[](Status status) const { return counts_[static_cast<size_t>(status)]; }
  int64_t unexpected(Status status) const { return unexpected_[static_cast<size_t>(status)]; }
  int64_t total() const;
  int64_t unexpected() const;
  int64_t device_faults() const;
  // The results that say whether a device is right.
  int64_t judged() const { return (*this)[Status::kPass] + device_faults(); }
  // Failures that are known, and passes that were not to be expected.
  int64_t known() const { return known_; }
  int64_t fixed() const { return fixed_; }

 private:
  using Counts = std::array<int64_t, kStatusNames.size()>;

  Counts counts_{};
  Counts unexpected_{};
  int64_t known_ = 0;
  int64_t fixed_ = 0;
};

// `complete` is false if the run was cut short. `regressions` are against a baseline.
ExitCode ExitCodeOf(const Summary& summary, bool complete, int64_t regressions = 0);

}  // namespace oprig
