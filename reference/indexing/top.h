// The greatest or least elements of each row of a matrix.
#pragma once

#include "reference/estimate.h"

namespace oprig::reference {

struct Ranking {
  int64_t count = 0;
  bool largest = true;
  bool sorted = true;
};

struct Top {
  Estimate values;
  Estimate columns;
};

// Of equal elements the first wins. A row with a NaN is open, and so is a column where rounding may
// change the order. In an unsorted result, each place may hold anything between the row's ends.
Top TopOfRows(const Arithmetic& arithmetic, const Estimate& x, const Ranking& ranking);

}  // namespace oprig::reference
