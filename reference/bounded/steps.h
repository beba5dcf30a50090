// The two stages of quantisation: the division by the scale, and the rounding to a step.
#pragma once

#include "reference/bounded/ball.h"

namespace oprig::reference {

// x / scale, rounded to the compute format. By a power of two it is exact however it is computed.
// Open where the scale is 0, NaN or Inf.
Bounded Quotient(const Bounded& x, const Bounded& scale, Overflow overflow);

// round(quotient) + zero point, saturated to an integer type and rounded as the device declares.
// An exact tie goes to even. Where two steps are right, the value lies between them. NaN is open.
class StepRounder {
 public:
  StepRounder(const Arithmetic& arithmetic, DType dtype);

  Bounded operator()(const Bounded& quotient, const Bounded& zero_point) const;

  template <typename T>
  BallOf<T> operator()(BallOf<T> quotient, BallOf<T> zero) const {
    const T t = Clamped(quotient.v, -kFar, kFar);
    // Variant: the zero point is added to an inexact quotient before the rounding.
    const T added = quotient.r > 0 ? unit_ * (Magnitude(t) + Magnitude(zero.v)) : 0;
    const T r = quotient.r + added + slack_;
    const T least = Clamped(quotient.v - r, -kFar, kFar);
    const T most = Clamped(quotient.v + r, -kFar, kFar);
    T low = Nearest(least);
    T high = Nearest(most);
    if (truncates_) {
      low = Floor(least);
      high = (most < 0) | (most + zero.v < 0) ? -Floor(-most) : Floor(most);
    }
    const T first = Clamped(low + zero.v - zero.r, lowest_, highest_);
    const T last = Clamped(high + zero.v + zero.r, lowest_, highest_);
    const auto settled = (r + zero.r < kInf) & (t <= kFar);
    return {settled ? (first + last) / 2 : 0, settled ? (last - first) / 2 : kInf};
  }

 private:
  // Beyond every type's steps, and well within what Nearest takes.
  static constexpr double kFar = 0x1p40;

  template <typename T>
  static T Clamped(T x, double least, double greatest) {
    const T raised = x < least ? least : x;
    return raised > greatest ? greatest : raised;
  }
  // As in FloatFormat::Round.
  template <typename T>
  static T Nearest(T x) {
    return (x + 0x1.8p52) - 0x1.8p52;
  }
  template <typename T>
  static T Floor(T x) {
    return Nearest(x) > x ? Nearest(x) - 1 : Nearest(x);
  }

  double unit_;
  double slack_;
  bool truncates_;
  double lowest_;
  double highest_;
};

}  // namespace oprig::reference
