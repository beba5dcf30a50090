#include "harness/report/summary.h"

#include <numeric>

#include "harness/report/recorded.h"

namespace oprig {

void Summary::Add(Status status, int64_t count) {
  counts_[static_cast<size_t>(status)] += count;
  if (status > Status::kUnsupported) unexpected_[static_cast<size_t>(status)] += count;
}

void Summary::Add(const Recorded& result) {
  ++counts_[static_cast<size_t>(result.status)];
  if (!result.expected) ++unexpected_[static_cast<size_t>(result.status)];
  if (result.known) ++(result.known->fixed ? fixed_ : known_);
}

int64_t Summary::unexpected() const {
  return std::accumulate(unexpected_.begin(), unexpected_.end(), int64_t{0});
}

int64_t Summary::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), int64_t{0});
}

int64_t Summary::device_faults() const {
  int64_t faults = 0;
  for (size_t i = 0; i < counts_.size(); ++i)
    faults += IsDeviceFault(static_cast<Status>(i)) ? counts_[i] : 0;
  return faults;
}

ExitCode ExitCodeOf(const Summary& summary, bool complete, int64_t regressions) {
  const int64_t unavailable = summary.unexpected(Status::kUnavailable);
  if (summary.unexpected(Status::kInvalid) > 0) return ExitCode::kInputFault;
  if (summary.unexpected() > unavailable || regressions > 0) return ExitCode::kDeviceFault;
  if (unavailable > 0 || summary.judged() == 0 || !complete) return ExitCode::kLabFault;
  return ExitCode::kOk;
}

}  // namespace oprig
