#include "reference/bounded/functions.h"

#include <cmath>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/function_kernel.h"

namespace oprig::reference {
namespace {

// OpenCL's limit for erf and pow, which is tighter for its half type.
double LooseUlps(const Arithmetic& arithmetic) {
  return arithmetic.compute.unit >= kFloat16Format.unit ? 4 : 16;
}

// Of the values alone. libmvec takes negative bases one by one, so whole powers get their sign
// here.
Balls Powers(Balls x, Balls y) {
  const Lanes times = Magnitude(y.v);
  const Mask mirrored = (x.v < 0) & (times < 0x1p52) & IsWhole(times);
  std::array<double, kLanes> bases, exponents, powers;
  StoreLanes(mirrored ? -x.v : x.v, bases.data());
  StoreLanes(y.v, exponents.data());
#pragma omp simd
  for (int64_t i = 0; i < kLanes; ++i) powers[i] = std::pow(bases[i], exponents[i]);
  const Lanes power = LoadLanes(powers.data());
  return {(mirrored & ~IsWhole(times / 2)) ? -power : power, Lanes{}};
}

}  // namespace

// With the power of two written into the exponent field, a subnormal result is lost. That begins
// below 2^0.5 times the least normal number, since the power is rounded to nearest.
Bounded Exp(const Bounded& x) {
  const double lost = 1.5 * x.arithmetic->compute.min_normal;
  const Bounded power = Settled(x);
  const Bounded y = Smooth(
      power, {"exp", 3}, [](double v) { return std::exp(v); }, [](Lanes e) { return e; });
  return ByPowerOfTwo(y, power, 0, lost);
}

// As exp(x) - 1, or scaled as a exp(x) - a: near zero, exp's 6u, and 1u for the product.
Bounded Expm1(const Bounded& x) {
  return ByPowerOfTwo(Monotone(x, {"exp(x) - 1", 3, 7}, [](double v) { return std::expm1(v); }), x,
                      1);
}

// As log(exp(x) + 1): log's 3 ulps, and the relative error of its argument, which is exp's 6u,
// 1u for the sum, and 2u|x| sigmoid(x). The last is an ulp of the result above 0, and under 1u
// below.
Bounded Softplus(const Bounded& x) {
  return Monotone(x, {"softplus", 4, 8},
                  [](double v) { return (v > 0 ? v : 0) + std::log1p(std::exp(-std::abs(v))); });
}

Bounded Log(const Bounded& x) {
  return Monotone(x, {"log", 3}, [](double v) { return std::log(v); }, {0});
}

Bounded Sqrt(const Bounded& x) {
  return Monotone(x, {"sqrt", 3}, [](double v) { return std::sqrt(v); }, {0});
}

// As (e - 1) / (e + 1) with e = exp(2x): near zero, half of exp's 6u, and 1u for the rest.
Bounded Tanh(const Bounded& x) {
  return Smooth(
      x, {"tanh", 5, 4}, [](double v) { return std::tanh(v); }, [](Lanes t) { return 1 - t * t; });
}

// As 1 / (1 + exp(-x)): exp's 3 ulps and two roundings. As (1 + tanh(x / 2)) / 2: half of tanh's
// 10u near -1, and 1u for the sum.
Bounded Sigmoid(const Bounded& x) {
  return Smooth(
      x, {"sigmoid", 4, 6, true}, [](double v) { return 1 / (1 + std::exp(-v)); },
      [](Lanes s) { return s * (1 - s); });
}

// As 1 - p(x) exp(-x^2): near zero, exp's 6u, and 2.5u (1.5e-7) for Abramowitz and Stegun's
// polynomial 7.1.26 with as much again for evaluating it.
Bounded Erf(const Bounded& x) {
  return Monotone(x, {"erf", LooseUlps(*x.arithmetic), 11}, [](double v) { return std::erf(v); });
}

Bounded Pow(const Bounded& base, const Bounded& exponent) {
  const Arithmetic& arithmetic = *base.arithmetic;
  const ErrorTerms error = TermsOf(arithmetic, {"pow", LooseUlps(arithmetic)});
  const ErrorTerms log_error = TermsOf(arithmetic, {"log", 3});
  const double unit = arithmetic.Unit(arithmetic.compute);
  const double lost = arithmetic.ForVariant(1.5 * arithmetic.compute.min_normal);
  // As exp(y log x), whose argument is off by log's error, the product's rounding and the 2u of
  // Exp above, all relative to |y log x|.
  const double argument_error =
      arithmetic.Admits("pow as exp(y log x)") ? log_error.relative + 3 * unit : 0;
  const auto bound = [=](Ball x, Ball y, Ball power, Ball logarithm) {
    const double v = power.v;
    const double log = std::abs(logarithm.v);
    const double log_radius = x.r / (std::abs(x.v) - x.r);
    const double shift = (std::abs(y.v) + y.r) * (log_radius + argument_error * log) + y.r * log;
    // exp(s) - 1 <= s / (1 - s) below 1. At a zero or an infinity, pow's special cases are exact.
    const double grown = shift < 1 ? shift / (1 - shift) : std::exp(shift);
    const bool special = !IsFinite(log) | !IsFinite(y.v) | (v == 0);
    const double r = std::abs(v) * ((special ? 0 : grown) + error.relative) + error.absolute + lost;
    // To the power 0, they give 1.
    const bool may_vanish = !IsFinite(log) & (y.r > 0) & (std::abs(y.v) <= y.r);
    const bool doubt = SignInDoubt(x) | (y.r == kInf) | ((x.v < 0) & (y.r > 0)) | may_vanish;
    return Overflowed(Ball{v, Checked(v, r, doubt)}, IsFinite(log) & IsFinite(y.v));
  };
  const Bounded x = Settled(base);
  const Bounded y = Settled(exponent);
  const Bounded logs{x.arithmetic, x.rows, x.cols,
                     Apply(x, 0, {}, [](double v) { return std::log(std::abs(v)); })};
  return Unrounded(ZipAll(bound, x, y, Zip(x, y, Powers), logs).result);
}

// The remainder is x - n y for a whole n, while the ranges keep it inside one step. Otherwise it is
// anything below |y|.
Bounded Fmod(const Bounded& dividend, const Bounded& divisor) {
  return Zip(Settled(dividend), Settled(divisor), [](Ball x, Ball y) {
    const double v = std::fmod(x.v, y.v);
    const double size = std::abs(v);
    const double step = std::abs(y.v);
    const bool reduced = std::abs(x.v) >= step;
    const double r = x.r + (reduced & (y.r > 0) ? std::abs(x.v) / step * y.r : 0);
    const bool wraps = (r + y.r > 0) & ((reduced & (size < r)) | (size + r >= step - y.r));
    return Ball{v, Checked(v, wraps ? size + step + y.r : r, (x.r == kInf) | SignInDoubt(y))};
  });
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
