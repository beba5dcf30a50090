// Reductions of each row of a bounded matrix to one column. The device may take any order.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

Bounded Sum(const Bounded& x);

// The sum over `count`. Also admits scaling each term first, and a running mean.
Bounded Mean(const Bounded& x, const Bounded& count);
Bounded Mean(const Bounded& x);

Bounded Product(const Bounded& x);

// Open where a row has a NaN. An empty row gives -Inf or +Inf.
Bounded Max(const Bounded& x);
Bounded Min(const Bounded& x);

// The column of each row's greatest element: the first such, or the last. Open where a row has a
// NaN, or where the ranges leave the winner in doubt.
Bounded ArgMax(const Bounded& x, bool last);

}  // namespace oprig::reference
