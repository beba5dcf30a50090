// Linear and cubic interpolation of a tensor, one axis at a time.
#pragma once

#include "reference/resize/filter.h"

namespace oprig::reference {

// The range admits the axes in any order, or all in one sum. `x` and the output are not empty.
Estimate Interpolated(const Arithmetic& arithmetic, const Estimate& x, const Grid& grid,
                      const Kernel& kernel);

}  // namespace oprig::reference
