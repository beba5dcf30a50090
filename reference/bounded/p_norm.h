// The p-norm of each row of a bounded matrix.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// (sum |x|^p)^(1/p), for p of 1 or more.
Bounded PNorm(const Bounded& x, int64_t p);

}  // namespace oprig::reference
