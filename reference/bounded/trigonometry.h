// The circular and hyperbolic functions of bounded matrices, and their inverses.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

Bounded Sin(const Bounded& x);
Bounded Cos(const Bounded& x);
Bounded Tan(const Bounded& x);
Bounded Asin(const Bounded& x);
Bounded Acos(const Bounded& x);
Bounded Atan(const Bounded& x);
Bounded Sinh(const Bounded& x);
Bounded Cosh(const Bounded& x);
Bounded Asinh(const Bounded& x);
Bounded Acosh(const Bounded& x);
Bounded Atanh(const Bounded& x);

}  // namespace oprig::reference
