// One case on one device, or on the reference alone.
#pragma once

#include "harness/run/prepared_case.h"
#include "harness/run/worker_pool.h"

namespace oprig {

// Launches each trial and judges it against the reference. With `last_use`, no other device needs
// the case, and each trial is freed once it is done.
Result RunCase(PreparedCase& prepared, WorkerPool& pool, int lane, bool last_use);

// Runs the reference, and judges stored outputs as those of a device that computes in the
// tensor's own type.
Result ValidateCase(PreparedCase& prepared);

}  // namespace oprig
