// A matrix of float64 values, each with the radius within which correct arithmetic may land.
//
// Formulas work on one slice of a tensor at a time, laid out so that what is reduced lies along
// a row. A dimension of 1 broadcasts. An infinite radius marks an element as open: any result is
// right. A NaN or an Inf that is not open has radius 0, and the device must give the same.
//
// The result of an operation is not rounded until it is used, because a device's last rounding is
// usually its store. That keeps Add and Mul exact to the bit.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "reference/bounded/arithmetic.h"

namespace oprig::reference {

// What is known of how values arose. It decides which bound a sum gets.
enum class Origin : uint8_t {
  kGiven,     // Nothing: they may be constant, or sorted.
  kDrawn,     // Independent draws, so that rounding errors are too.
  kZeroMean,  // Independent draws, symmetric about zero.
};

// What holds for the errors of many elements together, where they are independent.
struct Scatter {
  // Their RMS is at most this share of the radius. With 1, nothing is known.
  double share = 1;
  // A relative error of up to this much may be common to all.
  double common = 0;
};

using Plane = std::shared_ptr<double[]>;
// Not initialised.
Plane NewPlane(int64_t size);

struct Bounded {
  const Arithmetic* arithmetic = nullptr;
  int64_t rows = 0;
  int64_t cols = 0;
  Plane value;
  // Null if all are exact.
  Plane radius;
  Origin origin = Origin::kGiven;
  // Whether the device has yet to round this to its compute format.
  bool unrounded = false;
  // If it is the result of a matrix product, the length of its sums. A device may start them from
  // whatever is added next, which then goes through as many roundings.
  int64_t terms = 0;
  Scatter scatter;

  int64_t size() const { return rows * cols; }
  double RadiusAt(int64_t index) const { return radius ? radius[index] : 0; }
};

inline bool IsFinite(double x) { return std::abs(x) < kInf; }

// A number in a formula, as a 1 x 1 matrix.
Bounded Constant(const Arithmetic& arithmetic, double value);

// `x` as the operand of another operation: rounded to the compute format, if it was not yet.
Bounded Settled(const Bounded& x);

enum class Overflow : uint8_t { kOpens, kIgnored };
// Admits one rounding to `format`, of relative error `unit`. What it holds exactly stays exact.
Bounded RoundedTo(const Bounded& x, const FloatFormat& format, double unit, Overflow overflow);
// The same, for a step that the specification says is cast to `dtype`.
Bounded RoundedTo(const Bounded& x, DType dtype);

Bounded Expanded(const Bounded& x, int64_t rows, int64_t cols);
Bounded Reshaped(Bounded x, int64_t rows, int64_t cols);
Bounded RowsOf(const Bounded& x, int64_t first, int64_t count);
// Column j of the result is column `index[j]` of `x`, or `fill` where that is negative.
Bounded GatherColumns(const Bounded& x, std::span<const int32_t> index, double fill);

}  // namespace oprig::reference
