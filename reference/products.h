// Products of batches of matrices. `a` is [batch, M, K] and `b` is [batch, K, N].
#pragma once

#include <functional>
#include <optional>

#include "reference/estimate.h"

namespace oprig::reference {

// a b, of floats or of integers.
Estimate Multiply(const Arithmetic& arithmetic, const Estimate& a, const Estimate& b);

// scale * a b + addend, where `addend` gives what is added to `count` rows from `first` on.
using Addend = std::function<std::optional<Bounded>(int64_t first, int64_t count)>;
Estimate MultiplyFloats(const Arithmetic& arithmetic, const Estimate& a, const Estimate& b,
                        double scale, const Addend& addend);

}  // namespace oprig::reference
