// The loop under an elementwise primitive whose operands and result have no radius.
#pragma once

#include <algorithm>
#include <optional>

#include "reference/bounded/ball.h"

namespace oprig::reference {

// Applies `op(Lanes, Lanes) -> Lanes` to the values, as ZipAll would. Nothing unless both operands
// are exact and rounded, and `b` is like `a` or one element.
template <typename Op>
[[gnu::flatten]] std::optional<Bounded> ZipExact(const Bounded& a, const Bounded& b, const Op& op) {
  const bool alike = a.rows == b.rows && a.cols == b.cols;
  if (a.radius || b.radius || a.unrounded || b.unrounded || !(alike || b.size() == 1))
    return std::nullopt;
  const int64_t size = a.size();
  Bounded result{a.arithmetic, a.rows, a.cols, NewPlane(size)};
  result.origin = std::min(std::max(a.origin, b.origin), Origin::kDrawn);
  const double* left = a.value.get();
  const double* right = b.value.get();
  double* out = result.value.get();
  const Lanes only = alike ? Lanes{} : Splat(*right);
  int64_t i = 0;
  for (; i + kLanes <= size; i += kLanes)
    StoreLanes(op(LoadLanes(left + i), alike ? LoadLanes(right + i) : only), out + i);
  if (const int64_t rest = size - i; rest > 0) {
    StoreLanes(op(LoadLanes(left + i, rest), alike ? LoadLanes(right + i, rest) : only), out + i,
               rest);
  }
  return result;
}

}  // namespace oprig::reference
