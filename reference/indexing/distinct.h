// The distinct rows of a matrix.
#pragma once

#include "reference/definition/call.h"

namespace oprig::reference {

struct Distinct {
  // For each kind of row, where it first occurs and how often.
  Ints firsts;
  Ints counts;
  // For each row, its kind.
  Ints kinds;
};

// Kinds are numbered in lexicographic order if `sorted`, else as they first occur. A NaN, or ranges
// that overlap, leave the case open.
Distinct DistinctRows(Call& call, const Estimate& x, bool sorted);

}  // namespace oprig::reference
