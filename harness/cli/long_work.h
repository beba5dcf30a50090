// Readying the process for a command that runs devices or the reference.
#pragma once

#include "harness/launch/interrupt.h"

namespace oprig {

// Catches signals, which from then on go to what this returns. With `verbose`, each start and end
// of a worker is logged.
Interrupt& BeginLongWork(bool verbose = false);

int UsableCores();

}  // namespace oprig
