// The matrix product of bounded matrices, on Eigen's GEMM.
#pragma once

#include <optional>

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// scale * a b + addend. The addend broadcasts, and is a term of the sum and not a later step,
// since devices start their accumulators from it.
Bounded Dot(const Bounded& a, const Bounded& b, const std::optional<Bounded>& addend = {},
            double scale = 1, bool tame_elsewhere = true);

// Whether all magnitudes are 0 or so far inside float32's range that their products and sums are
// too. Only then are the magnitudes of the terms summed in float32, with a margin for that. If `b`
// is a strip of a factor, `tame_elsewhere` is this for all of it, so that its ranges do not depend
// on where it is cut.
bool IsTame(const Bounded& x);

}  // namespace oprig::reference
