// `oprig reduce`: makes the cases that fail on a device small.
#pragma once

#include "harness/run/runner.h"

namespace oprig {

inline constexpr double kDefaultReduceSeconds = 300;

// The paths are those of cases, or a report and the id of one of its cases. The report then gives
// the seed, the probes, the judging and, if `options` has none, the device. Throws InvalidInput.
ExitCode Reduce(RunOptions options, Interrupt& interrupt);

}  // namespace oprig
