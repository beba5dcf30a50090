// The activations that the recurrent ops share, and those that are fused for speed.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

Bounded LeakyRelu(const Bounded& x, double alpha);
Bounded Elu(const Bounded& x, double alpha);
Bounded HardSigmoid(const Bounded& x, double alpha, double beta);
Bounded HardSwish(const Bounded& x);
Bounded Gelu(const Bounded& x, bool by_tanh);
// As log(1 + e^x), which overflows in exp.
Bounded WrittenSoftplus(const Bounded& x);
Bounded Mish(const Bounded& x);
Bounded Swish(const Bounded& x, double alpha);

}  // namespace oprig::reference
