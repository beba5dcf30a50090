// The cast at the end of an op that computes in floats, whatever its output's type.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// `x`, ready to be stored as `dtype`. Floats stay as they are. Integers are truncated, and open
// where they may not fit. A bool is whether the element is not zero.
Bounded ConvertedTo(const Bounded& x, DType dtype);

}  // namespace oprig::reference
