// Arithmetic on values with their radii, a vector of them at a time.
#pragma once

#include <type_traits>

#include "reference/bounded/bounded.h"
#include "reference/bounded/lanes.h"

namespace oprig::reference {

template <typename T>
struct BallOf {
  T v;
  T r;
};

// One element of a bounded matrix, and several.
using Ball = BallOf<double>;
using Balls = BallOf<Lanes>;

inline Mask IsFinite(Lanes x) { return Magnitude(x) < kInf; }

// Whether the device may see zero, or the other sign.
inline bool SignInDoubt(Ball x) { return (x.r > 0) & !(x.r < std::abs(x.v)); }
inline Mask SignInDoubt(Balls x) { return (x.r > 0) & ~(x.r < Magnitude(x.v)); }

template <typename T>
auto EitherOpen(BallOf<T> a, BallOf<T> b) {
  return (a.r == kInf) | (b.r == kInf);
}

// The radius `r` for the value `v`, under the rules for NaN, Inf and open elements.
template <typename T, typename Condition>
T Checked(T v, std::type_identity_t<T> r, Condition open) {
  const T finite = r < kInf ? r : kInf;
  return open ? kInf : (IsFinite(v) ? finite : 0);
}

// These leave their results unrounded.

inline Balls Plus(Balls x, Balls y) {
  const Lanes v = x.v + y.v;
  const Lanes r = x.r + y.r;
  return {v, IsFinite(v) | (r == kInf) ? r : 0};
}

inline Balls Minus(Balls x, Balls y) { return Plus(x, {-y.v, y.r}); }

inline Lanes ProductRadius(Balls x, Balls y) {
  return (Magnitude(x.v) + x.r) * y.r + Magnitude(y.v) * x.r;
}

inline Balls Times(Balls x, Balls y) {
  const Lanes v = x.v * y.v;
  const Lanes r = ProductRadius(x, y);
  // An open element's sign is in doubt too.
  return {v, Checked(v, r, ~IsFinite(v) & (SignInDoubt(x) | SignInDoubt(y)))};
}

// Of two finite numbers the greater, if `sign` is 1, or the lesser, if it is -1. The outer end
// moves at least as far as the inner one.
inline Balls Extreme(Balls x, Balls y, double sign) {
  const Lanes v = sign * x.v < sign * y.v ? y.v : x.v;
  return {v, Greater(sign * (x.v - v) + x.r, sign * (y.v - v) + y.r)};
}

// Adds |extra| to the radius.
inline Balls Wider(Balls x, Lanes extra) {
  return {x.v, Checked(x.v, x.r + Magnitude(extra), x.r == kInf)};
}

// Also admits a multiplication by the rounded reciprocal.
class Divider {
 public:
  explicit Divider(const Arithmetic& arithmetic)
      : unit_(arithmetic.ForVariant(arithmetic.Unit(arithmetic.compute))),
        tiny_(arithmetic.ForVariant(arithmetic.Tiny(arithmetic.compute))),
        greatest_(arithmetic.compute.max),
        least_divisor_(arithmetic.ForVariant(1 / greatest_)) {}

  Balls operator()(Balls x, Balls y) const {
    const Lanes v = x.v / y.v;
    const Lanes carried = (x.r + Magnitude(v) * y.r) / (Magnitude(y.v) - y.r);
    // The reciprocal is off by unit / |y| + tiny, and x multiplies that.
    const Lanes reciprocal = unit_ * (Magnitude(v) + carried) + tiny_ * Magnitude(x.v);
    // It may overflow where the quotient does not.
    const Mask overflows = (Magnitude(y.v) < least_divisor_) & (Magnitude(v) <= greatest_);
    const Mask doubt = SignInDoubt(y) | ((y.v == 0) & SignInDoubt(x));
    return {v, Checked(v, carried + reciprocal, (x.r == kInf) | doubt | overflows)};
  }

 private:
  double unit_;
  double tiny_;
  double greatest_;
  double least_divisor_;
};

// Admits one rounding to a format. What that holds exactly stays exact.
class Rounder {
 public:
  // To the compute format.
  explicit Rounder(const Arithmetic& arithmetic)
      : Rounder(arithmetic, arithmetic.compute, arithmetic.Unit(arithmetic.compute),
                Overflow::kOpens) {}

  Rounder(const Arithmetic& arithmetic, const FloatFormat& to, double unit, Overflow overflow)
      : unit_(unit),
        tiny_(arithmetic.Tiny(to)),
        min_normal_(to.min_normal),
        shift_(2 * to.unit * 0x1.8p52),
        limit_(overflow == Overflow::kOpens ? to.max : kInf),
        least_exact_(arithmetic.declared.flush_subnormals ? to.min_normal : 0) {
    if (to.unit > kFloat64Format.unit) return;
    // A float64 result was rounded by the reference too, so it is not known to be exact. Nor can
    // the reference tell its own overflow from an infinity that was given.
    least_exact_ = kInf;
    greatest_finite_ = kInf;
  }

  template <typename T>
  auto Overflows(BallOf<T> x) const {
    return (Magnitude(x.v) <= greatest_finite_) & (Magnitude(x.v) + x.r > limit_);
  }

  Balls operator()(Balls x) const {
    const Lanes size = Magnitude(x.v);
    // As in FloatFormat::Round.
    const Lanes shift =
        Greater(MaskBits(size, std::bit_cast<int64_t>(kInf)), Splat(min_normal_)) * shift_;
    const Mask held =
        (x.r == 0) & ((size + shift) - shift == size) & ((size >= least_exact_) | (size == 0));
    const Lanes grown = (size < kInf) & ~held ? x.r + (unit_ * size + unit_ * x.r + tiny_) : x.r;
    return {x.v, Overflows(x) ? kInf : grown};
  }

 private:
  double unit_;
  double tiny_;
  double min_normal_;
  double shift_;
  double limit_;
  double least_exact_;
  double greatest_finite_ = kFloat64Format.max;
};

}  // namespace oprig::reference
