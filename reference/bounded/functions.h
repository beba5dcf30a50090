// Functions of bounded matrices, with the accuracy that a device is held to.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

Bounded Exp(const Bounded& x);
// exp(x) - 1, and log(exp(x) + 1).
Bounded Expm1(const Bounded& x);
Bounded Softplus(const Bounded& x);
Bounded Log(const Bounded& x);
Bounded Sqrt(const Bounded& x);
Bounded Tanh(const Bounded& x);
Bounded Sigmoid(const Bounded& x);
Bounded Erf(const Bounded& x);
Bounded Pow(const Bounded& base, const Bounded& exponent);

// These are exact. Where the range of `x` spans a step, either side is right.
Bounded Fmod(const Bounded& dividend, const Bounded& divisor);
Bounded Floor(const Bounded& x);
Bounded Ceil(const Bounded& x);
Bounded Trunc(const Bounded& x);
Bounded RoundHalfEven(const Bounded& x);

}  // namespace oprig::reference
