// The matrix product of bounded matrices, on Eigen's GEMM.
#pragma once

#include <optional>

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// scale * a b + addend. The addend broadcasts, and is a term of the sum and not a later step,
// since devices start their accumulators from it.
Bounded Dot(const Bounded& a, const Bounded& b, const std::optional<Bounded>& addend = {},
            double scale = 1);

}  // namespace oprig::reference
