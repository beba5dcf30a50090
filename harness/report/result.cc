#include "harness/report/result.h"

#include <numeric>

namespace oprig {

int64_t Summary::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), int64_t{0});
}

int64_t Summary::device_faults() const {
  int64_t faults = 0;
  for (size_t i = 0; i < counts_.size(); ++i)
    faults += IsDeviceFault(static_cast<Status>(i)) ? counts_[i] : 0;
  return faults;
}

ExitCode ExitCodeOf(const Summary& summary, bool complete) {
  if (summary[Status::kInvalid] > 0) return ExitCode::kInputFault;
  if (summary.device_faults() > 0) return ExitCode::kDeviceFault;
  if (summary[Status::kUnavailable] > 0 || summary.judged() == 0 || !complete)
    return ExitCode::kLabFault;
  return ExitCode::kOk;
}

}  // namespace oprig
