// The activations that are both ops of their own and gates of the recurrent ops.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

Bounded LeakyRelu(const Bounded& x, double alpha);
Bounded Elu(const Bounded& x, double alpha);
Bounded HardSigmoid(const Bounded& x, double alpha, double beta);

}  // namespace oprig::reference
