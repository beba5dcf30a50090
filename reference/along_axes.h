// The data and the draws of ops that combine the elements along some axes.
#pragma once

#include "reference/definition/op.h"

namespace oprig::reference {

// So that a long product stays in range.
inline constexpr Domain kFactorsNearOne = {
    .low = 0.75, .high = 1.28, .run = 0, .spare_bits = 64, .exact_max = 2, .exact_partner = 0};

// `domain` for the rows of `x` along ascending `axes`. Elements share a scale as far as one row
// reaches.
inline Domain AlongAxes(Domain domain, const Estimate& x, const Ints& axes) {
  if (x.size() == 0) return domain;
  for (const int64_t axis : axes) domain.terms *= x.dim(axis);
  if (domain.run > 0 && !axes.empty()) domain.run = ElementCount(x.shape(), axes.front(), x.rank());
  return domain;
}

// Distinct axes in any order and of either sign, perhaps none.
inline Ints DrawAxes(Draft& draft, int64_t rank) {
  Ints axes = draft.SomeAxes(rank);
  for (int64_t& axis : axes) axis = draft.EitherSign(axis, rank);
  return axes;
}

}  // namespace oprig::reference
