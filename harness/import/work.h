// How much a step computes.
#pragma once

#include "harness/import/trace.h"

namespace oprig {

// Two operations for each term of a sum of products, and one for each cell of a pool's windows.
// Another op counts one for each element of its largest activation, unless it only reshapes.
double OperationsOf(const Step& step);

}  // namespace oprig
