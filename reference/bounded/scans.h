// Running sums and products along the rows of a bounded matrix. The device may bracket each one in
// any way, as parallel scans do.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

Bounded RunningSum(const Bounded& x);
Bounded RunningProduct(const Bounded& x);

}  // namespace oprig::reference
