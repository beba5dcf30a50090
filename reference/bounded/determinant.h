// The determinant of bounded matrices.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// Each row of `x` holds a matrix of `order` rows and columns, and gives one element. Admits
// elimination with pivoting in rows or in columns, and up to order 4, expansion by minors.
Bounded Determinant(const Bounded& x, int64_t order);

}  // namespace oprig::reference
