// Comparisons of bounded matrices. The result is 1 or 0, with a radius of 1 where the ranges leave
// it in doubt. A comparison with NaN is false.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

Bounded Less(const Bounded& a, const Bounded& b);
Bounded LessOrEqual(const Bounded& a, const Bounded& b);
Bounded Equal(const Bounded& a, const Bounded& b);
Bounded IsNan(const Bounded& x);

// `chosen` where the result of a comparison is 1, else `otherwise`; either where it is in doubt.
// `truth` broadcasts to the two.
Bounded Where(const Bounded& truth, const Bounded& chosen, const Bounded& otherwise);

// Whether each element is the first greatest one of its row. Open where a row has a NaN.
Bounded FirstMax(const Bounded& x);

}  // namespace oprig::reference
