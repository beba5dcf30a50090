// Nodes of opsets that are older than the reference's versions of their ops.
#pragma once

#include "harness/import/trace.h"

namespace oprig {

// Moves the step to the first version that the reference has, if its own is older. Attributes that
// have become inputs are added to the trace as constants. Throws Unsupported if the meaning would
// change, or if the reference lacks the op.
void Upgrade(Step& step, Trace& trace);

}  // namespace oprig
