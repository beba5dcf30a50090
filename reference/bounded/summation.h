// How far a sum can be from its true value. docs/bounds.md has the derivations.
#pragma once

#include <algorithm>
#include <cmath>

#include "reference/bounded/bounded.h"
#include "reference/bounded/lanes.h"

namespace oprig::reference {

// The error of `count` roundings in the accumulator, in any order of summation.
class SumError {
 public:
  SumError(const Arithmetic& arithmetic, double count)
      : unit_(arithmetic.Unit(arithmetic.accumulate)),
        worst_(count * unit_),
        floor_(count * std::max(arithmetic.Tiny(arithmetic.accumulate),
                                arithmetic.Tiny(arithmetic.compute))) {
    // Rounded to nearest, the errors of independent terms add like a random walk, and 4 sqrt(K)
    // is passed less than once in 10^13 sums. Truncated, they follow the partial sums' sign and
    // add up; the mean partial sum is within |total| + 2 norm, which is seven deviations.
    const bool truncates = arithmetic.declared.rounding == Rounding::kTruncate;
    per_total_ = truncates ? worst_ : 4 * std::sqrt(count) * unit_;
    per_norm_ = truncates ? 2 * worst_ : per_total_;
    // A rounding has a variance of u^2 / 3 at most, and the mean square of a serial sum's partial
    // sums is S^2 / 3 + N^2 / 6, so the RMS is 1 / 12 of Likely at most. The products' own
    // roundings matter in short sums, and 1 / 10 covers them. A scale, its reciprocal and their two
    // products may be off alike in all elements.
    if (!truncates) scatter_ = {0.1, 4 * std::max(unit_, arithmetic.Unit(arithmetic.compute))};
  }

  double unit() const { return unit_; }
  // Of sums whose terms are symmetric about 0, and whose radius is Likely.
  Scatter scatter() const { return scatter_; }

  // On any data, where `magnitude` is the sum of the terms' absolute values.
  template <typename T>
  auto Worst(T magnitude) const {
    return worst_ * magnitude + floor_;
  }

  // On independently drawn terms, where `norm` is at least the root of their sum of squares.
  template <typename T>
  T Likely(T total, T norm) const {
    return per_total_ * Magnitude(total) + per_norm_ * norm + floor_;
  }

 private:
  double unit_;
  double worst_;
  double floor_;
  double per_total_;
  double per_norm_;
  Scatter scatter_;
};

inline constexpr std::string_view kWorstRule =
    "K u sum|t|, in any order; 0 for small whole numbers";
inline constexpr std::string_view kLikelyRule =
    "4 u sqrt(K) (|S| + sqrt(sum t^2)), in any order (more if truncated)";

// Whole terms whose magnitudes add up to no more than this sum exactly, in any order.
inline double ExactSumLimit(const Arithmetic& arithmetic) {
  return 1 / std::max(arithmetic.accumulate.unit, arithmetic.compute.unit);
}

// The sum of magnitudes past which some order of summation may overflow.
inline double OverflowLimit(const Arithmetic& arithmetic) {
  return std::min(arithmetic.accumulate.max, arithmetic.compute.max);
}

}  // namespace oprig::reference
