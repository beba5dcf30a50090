// How a scalar function gets its values and its radii. For this folder's sources, not for formulas.
#pragma once

#include <cmath>

#include "reference/bounded/kernel.h"

// glibc declares libmvec's vector forms only under -ffast-math, which would break NaN handling.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
extern "C" {
[[gnu::simd("notinbranch")]] double exp(double) noexcept;
[[gnu::simd("notinbranch")]] double log(double) noexcept;
[[gnu::simd("notinbranch")]] double sin(double) noexcept;
[[gnu::simd("notinbranch")]] double cos(double) noexcept;
[[gnu::simd("notinbranch")]] double pow(double, double) noexcept;
#if __GLIBC_PREREQ(2, 35)
[[gnu::simd("notinbranch")]] double expm1(double) noexcept;
[[gnu::simd("notinbranch")]] double log1p(double) noexcept;
[[gnu::simd("notinbranch")]] double tanh(double) noexcept;
[[gnu::simd("notinbranch")]] double erf(double) noexcept;
[[gnu::simd("notinbranch")]] double tan(double) noexcept;
[[gnu::simd("notinbranch")]] double asin(double) noexcept;
[[gnu::simd("notinbranch")]] double acos(double) noexcept;
[[gnu::simd("notinbranch")]] double atan(double) noexcept;
[[gnu::simd("notinbranch")]] double sinh(double) noexcept;
[[gnu::simd("notinbranch")]] double cosh(double) noexcept;
[[gnu::simd("notinbranch")]] double asinh(double) noexcept;
[[gnu::simd("notinbranch")]] double acosh(double) noexcept;
[[gnu::simd("notinbranch")]] double atanh(double) noexcept;
#endif
}
#endif

namespace oprig::reference {

// The ulps are the limits of OpenCL's full profile for float32: the loosest that a widely
// implemented standard allows. `units` is an absolute error, in unit roundoffs, for the usual
// ways of computing the function from others; it is derived at each use.
struct Accuracy {
  std::string_view function;
  double ulps = 0;
  double units = 0;
  // Whether its own formula gives 0 for a subnormal result, as a step overflows.
  bool vanishes = false;
};

struct ErrorTerms {
  double relative = 0;
  double absolute = 0;
};

inline ErrorTerms TermsOf(const Arithmetic& arithmetic, Accuracy accuracy) {
  if (accuracy.ulps == 0) return {};
  const Numerics& declared = arithmetic.declared;
  const double ulps = declared.function_ulps > 0 ? declared.function_ulps : accuracy.ulps;
  const double unit = arithmetic.Unit(arithmetic.compute);
  const double units = arithmetic.ForVariant(accuracy.units);
  arithmetic.NoteRule(accuracy.function, ": ", ulps, " ulps");
  if (units > 0) arithmetic.NoteRule("also admitted: ", units, "u absolute in ", accuracy.function);
  if (declared.function_error > 0) {
    arithmetic.NoteRule("declared: ", declared.function_error, " absolute in ", accuracy.function);
  }
  // An ulp is at most 2u|v|. libmvec, which gives the value, is within 4 ulps of float64.
  constexpr double kOwn = 8 * kFloat64Format.unit;
  return {ulps * 2 * unit + kOwn, ulps * arithmetic.Tiny(arithmetic.compute) +
                                      (accuracy.vanishes ? arithmetic.compute.min_normal : 0) +
                                      units * unit + declared.function_error};
}

// The arguments for which a function is defined.
struct Interval {
  double least = -kInf;
  double greatest = kInf;
};

// The function at the values of `x`, or at the lower (`side` -1) or upper (1) ends of its ranges.
template <typename Function>
Plane Apply(const Bounded& x, double side, Interval domain, const Function& function) {
  Plane result = NewPlane(x.size());
  const double* value = x.value.get();
  const double* radius = x.radius.get();
  double* out = result.get();
  const int64_t size = x.size();
  if (side != 0) {
    for (int64_t i = 0; i < size; ++i) {
      out[i] = std::min(std::max(value[i] + side * radius[i], domain.least), domain.greatest);
    }
    value = out;
  }
#pragma omp simd
  for (int64_t i = 0; i < size; ++i) out[i] = function(value[i]);
  return result;
}

// The radius of the value `v`, which the argument's range may have moved by `carried`.
template <typename T>
T Total(ErrorTerms error, T v, T carried) {
  return carried + error.relative * (Magnitude(v) + carried) + error.absolute;
}

// A function that only rises or only falls on its domain, so that the ends of a range map to the
// ends.
template <typename Function>
Bounded Monotone(const Bounded& argument, Accuracy accuracy, const Function& function,
                 Interval domain = {}) {
  const Bounded x = Settled(argument);
  const auto at = [&](double side) {
    return Bounded{x.arithmetic, x.rows, x.cols, Apply(x, side, domain, function)};
  };
  Bounded y = at(0);
  if (accuracy.ulps == 0 && !x.radius) return y;

  const ErrorTerms error = TermsOf(*x.arithmetic, accuracy);
  const auto of_exact = [=](Balls f) {
    return Balls{f.v, Checked(f.v, Total(error, f.v, Lanes{}), Mask{})};
  };
  const auto of_range = [=](Balls f, Balls low, Balls high, Balls a) {
    const Lanes carried = Greater(Magnitude(high.v - f.v), Magnitude(f.v - low.v));
    // Outside the domain the device may still see an argument inside it.
    const Mask below = (a.v <= domain.least) & (a.v + a.r >= domain.least);
    const Mask above = (a.v >= domain.greatest) & (a.v - a.r <= domain.greatest);
    const Mask doubt = (below | above) & (a.r > 0) & ~IsFinite(f.v);
    return Balls{f.v, Checked(f.v, Total(error, f.v, carried), (a.r == kInf) | doubt)};
  };
  y = x.radius ? ZipAll(of_range, y, at(-1), at(1), x).result : ZipAll(of_exact, y).result;
  y.origin = accuracy.ulps > 0 ? std::min(x.origin, Origin::kDrawn) : Origin::kGiven;
  return Unrounded(y);
}

// A monotone function whose `slope` follows from its value, which saves evaluating it at the ends
// of narrow ranges. Over a distance r the slope may grow by exp(2r) at most, so on average by under
// 1 + 2r.
template <typename Function, typename Slope>
Bounded Smooth(const Bounded& argument, Accuracy accuracy, const Function& function,
               const Slope slope) {
  constexpr double kNarrow = 0x1p-10;
  const Bounded x = Settled(argument);
  int64_t wide = 0;
  for (int64_t i = 0, size = x.radius ? x.size() : 0; i < size; ++i)
    wide += x.radius[i] > kNarrow ? 1 : 0;
  if (!x.radius || wide > 0) return Monotone(x, accuracy, function);
  const ErrorTerms error = TermsOf(*x.arithmetic, accuracy);
  const Bounded y{x.arithmetic, x.rows, x.cols, Apply(x, 0, {}, function)};
  return Unrounded(Zip(y, x, [=](Balls f, Balls a) {
    const Lanes carried = Magnitude(slope(f.v)) * (a.r * (1 + 2 * a.r));
    return Balls{f.v, Checked(f.v, Total(error, f.v, carried), Mask{})};
  }));
}

// A result that is finite in truth but not in float64 becomes float64's last two values. Stored, it
// is an infinity as it should be; used again, it is an overflow and not an exact infinity.
template <typename T, typename Condition>
BallOf<T> Overflowed(BallOf<T> result, Condition finite_in_truth) {
  const auto overflowed = finite_in_truth & (Magnitude(result.v) == kInf) & (result.r < kInf);
  const T greatest = T{} + kFloat64Format.max;
  return {overflowed ? (result.v < 0 ? -greatest : greatest) : result.v,
          overflowed ? 0x1p971 : result.r};
}

// For a `y` that is exp(x) - `offset`, or grows as that does. Variant: exp as 2^(x log2 e), where
// the constant and the product each move the argument by u|x|. `lost` is a further absolute error.
inline Bounded ByPowerOfTwo(const Bounded& y, const Bounded& x, double offset = 0,
                            double lost = 0) {
  const bool admitted = x.arithmetic->Admits("exp(x) as 2^(x log2 e)");
  const double unit = admitted ? x.arithmetic->Unit(x.arithmetic->compute) : 0;
  return Unrounded(Zip(y, x, [=](Balls e, Balls power) {
    const Lanes size = Magnitude(e.v + offset);
    const Lanes moved = size > 0 ? 2 * unit * Magnitude(power.v) * size : 0;
    return Overflowed(Wider(e, moved + (admitted ? lost : 0)), IsFinite(power.v));
  }));
}

}  // namespace oprig::reference
