#include "reference/bounded/functions.h"

#include <cmath>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/kernel.h"

// glibc declares libmvec's vector forms only under -ffast-math, which would break NaN handling.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
extern "C" {
[[gnu::simd("notinbranch")]] double exp(double) noexcept;
[[gnu::simd("notinbranch")]] double log(double) noexcept;
[[gnu::simd("notinbranch")]] double tanh(double) noexcept;
[[gnu::simd("notinbranch")]] double erf(double) noexcept;
[[gnu::simd("notinbranch")]] double pow(double, double) noexcept;
}
#endif

namespace oprig::reference {
namespace {

// The ulps are the limits of OpenCL's full profile for float32: the loosest that a widely
// implemented standard allows. `units` is an absolute error, in unit roundoffs, for the usual
// ways of computing the function from others; it is derived at each use.
struct Accuracy {
  double ulps = 0;
  double units = 0;
};

struct ErrorTerms {
  double relative = 0;
  double absolute = 0;
};

ErrorTerms TermsOf(const Arithmetic& arithmetic, Accuracy accuracy) {
  if (accuracy.ulps == 0) return {};
  const Numerics& declared = arithmetic.declared;
  const double ulps = declared.function_ulps > 0 ? declared.function_ulps : accuracy.ulps;
  const double unit = arithmetic.Unit(arithmetic.compute);
  // An ulp is at most 2u|v|. libmvec, which gives the value, is within 4 ulps of float64.
  constexpr double kOwn = 8 * kFloat64Format.unit;
  return {ulps * 2 * unit + kOwn, ulps * arithmetic.Tiny(arithmetic.compute) +
                                      accuracy.units * unit + declared.function_error};
}

template <typename Function>
Plane Apply(const Bounded& x, double side, double least, const Function& function) {
  Plane result = NewPlane(x.size());
  const double* value = x.value.get();
  const double* radius = x.radius.get();
  double* out = result.get();
  const int64_t size = x.size();
  if (side != 0) {
    for (int64_t i = 0; i < size; ++i) out[i] = std::max(value[i] + side * radius[i], least);
    value = out;
  }
#pragma omp simd
  for (int64_t i = 0; i < size; ++i) out[i] = function(value[i]);
  return result;
}

// A function that never falls on [least, Inf), so that the ends of a range map to the ends.
template <typename Function>
Bounded Monotone(const Bounded& argument, Accuracy accuracy, const Function& function,
                 double least = -kInf) {
  const Bounded x = Settled(argument);
  Bounded y{x.arithmetic, x.rows, x.cols, Apply(x, 0, least, function)};
  if (accuracy.ulps > 0) y.origin = std::min(x.origin, Origin::kDrawn);
  if (accuracy.ulps == 0 && !x.radius) return y;

  const ErrorTerms error = TermsOf(*x.arithmetic, accuracy);
  y.radius = NewPlane(x.size());
  const double* value = y.value.get();
  double* radius = y.radius.get();
  const int64_t size = x.size();
  if (!x.radius) {
    for (int64_t i = 0; i < size; ++i) {
      radius[i] = Checked(value[i], error.relative * std::abs(value[i]) + error.absolute, false);
    }
    return Unrounded(y);
  }
  const Plane low = Apply(x, -1, least, function);
  const Plane high = Apply(x, 1, least, function);
  const double* x_value = x.value.get();
  const double* x_radius = x.radius.get();
  for (int64_t i = 0; i < size; ++i) {
    const double carried = std::max(high[i] - value[i], value[i] - low[i]);
    const double own = error.relative * (std::abs(value[i]) + carried) + error.absolute;
    // Outside the domain the device may still see an argument inside it.
    const bool doubt = (x_value[i] <= least) & (x_value[i] + x_radius[i] >= least) &
                       (x_radius[i] > 0) & !IsFinite(value[i]);
    radius[i] = Checked(value[i], carried + own, (x_radius[i] == kInf) | doubt);
  }
  return Unrounded(y);
}

// A result that is finite in truth but not in float64 becomes float64's last two values. Stored, it
// is an infinity as it should be; used again, it is an overflow and not an exact infinity.
Ball Overflowed(Ball result, bool finite_in_truth) {
  const bool overflowed = finite_in_truth & (std::abs(result.v) == kInf) & (result.r < kInf);
  return {overflowed ? std::copysign(kFloat64Format.max, result.v) : result.v,
          overflowed ? 0x1p971 : result.r};
}

}  // namespace

Bounded Exp(const Bounded& x) {
  const Arithmetic& arithmetic = *x.arithmetic;
  const Bounded settled = Settled(x);
  const Bounded y = Monotone(settled, {3}, [](double v) { return std::exp(v); });
  // Two variants. As 2^(x log2 e), the constant and the product each move the argument by u|x|.
  // With the power of two written into the exponent field, a subnormal result is lost, and that
  // begins below 2^0.5 times the least normal number, since the power is rounded to nearest.
  const double unit = arithmetic.Unit(arithmetic.compute);
  const double lost = 1.5 * arithmetic.compute.min_normal;
  return Unrounded(Zip(y, settled, [=](Ball e, Ball argument) {
    const double moved = e.v > 0 ? 2 * unit * std::abs(argument.v) * e.v : 0;
    return Overflowed({e.v, Checked(e.v, e.r + moved + lost, e.r == kInf)}, IsFinite(argument.v));
  }));
}

Bounded Log(const Bounded& x) {
  return Monotone(
      x, {3}, [](double v) { return std::log(v); }, 0);
}

Bounded Sqrt(const Bounded& x) {
  return Monotone(
      x, {3}, [](double v) { return std::sqrt(v); }, 0);
}

// As (e - 1) / (e + 1) with e = exp(2x): near zero, half of exp's 6u, and 1u for the rest.
Bounded Tanh(const Bounded& x) {
  return Monotone(x, {5, 4}, [](double v) { return std::tanh(v); });
}

// As 1 / (1 + exp(-x)): exp's 3 ulps and two roundings. As (1 + tanh(x / 2)) / 2: half of tanh's
// 10u near -1, and 1u for the sum.
Bounded Sigmoid(const Bounded& x) {
  return Monotone(x, {4, 6}, [](double v) { return 1 / (1 + std::exp(-v)); });
}

// As 1 - p(x) exp(-x^2): near zero, exp's 6u, and 2.5u (1.5e-7) for Abramowitz and Stegun's
// polynomial 7.1.26 with as much again for evaluating it.
Bounded Erf(const Bounded& x) {
  return Monotone(x, {16, 11}, [](double v) { return std::erf(v); });
}

Bounded Pow(const Bounded& base, const Bounded& exponent) {
  const Arithmetic& arithmetic = *base.arithmetic;
  const ErrorTerms error = TermsOf(arithmetic, {16});
  const ErrorTerms log_error = TermsOf(arithmetic, {3});
  const double unit = arithmetic.Unit(arithmetic.compute);
  const double lost = 1.5 * arithmetic.compute.min_normal;
  // As exp(y log x), whose argument is off by log's error, the product's rounding and the 2u of
  // Exp above, all relative to |y log x|.
  const double argument_error = log_error.relative + 3 * unit;
  return Unrounded(Zip(Settled(base), Settled(exponent), [=](Ball x, Ball y) {
    const double v = std::pow(x.v, y.v);
    const double log = std::abs(std::log(std::abs(x.v)));
    const double log_radius = x.r / (std::abs(x.v) - x.r);
    const double shift = (std::abs(y.v) + y.r) * (log_radius + argument_error * log) + y.r * log;
    // exp(s) - 1 <= s / (1 - s) below 1. At a zero or an infinity, pow's special cases are exact.
    const double grown = shift < 1 ? shift / (1 - shift) : std::exp(shift);
    const bool special = !IsFinite(log) | !IsFinite(y.v) | (v == 0);
    const double r = std::abs(v) * ((special ? 0 : grown) + error.relative) + error.absolute + lost;
    const bool doubt = SignInDoubt(x) | (y.r == kInf) | ((x.v < 0) & (y.r > 0));
    return Overflowed({v, Checked(v, r, doubt)}, IsFinite(log) & IsFinite(y.v));
  }));
}

Bounded Floor(const Bounded& x) {
  return Monotone(x, {}, [](double v) { return std::floor(v); });
}

Bounded Ceil(const Bounded& x) { return -Floor(-x); }

Bounded Trunc(const Bounded& x) {
  return Monotone(x, {}, [](double v) { return std::trunc(v); });
}

Bounded RoundHalfEven(const Bounded& x) {
  return Monotone(x, {}, [](double v) { return std::nearbyint(v); });
}

}  // namespace oprig::reference
