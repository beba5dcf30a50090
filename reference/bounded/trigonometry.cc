#include "reference/bounded/trigonometry.h"

#include <numbers>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/function_kernel.h"

namespace oprig::reference {
namespace {

// No variant may move a result by more than this share of its scale.
constexpr double kVariantLimit = 0.01;

// Variant: the period is subtracted in a few floating-point steps, as Cody and Waite do. With a
// leading part of 8 bits, the rest of the period and its product are each off by u|x| / 256.
double Drift(double unit, double x) { return unit * std::abs(x) / 128; }

double ReductionUnit(const Arithmetic& arithmetic) {
  return arithmetic.Admits("an angle reduced in floating point")
             ? arithmetic.Unit(arithmetic.compute)
             : 0;
}

// `ball` gives the result from the function's value and the argument.
template <typename Function, typename ToBall>
Bounded Periodic(const Bounded& argument, const Function& function, const ToBall& ball) {
  const Bounded x = Settled(argument);
  const Bounded y{x.arithmetic, x.rows, x.cols, Apply(x, 0, {}, function)};
  return Unrounded(Zip(y, x, ball));
}

// Sine or cosine. Its slope is sqrt(1 - v^2), and changes by no more than the argument does.
// Variant: the argument is reduced to [-pi, pi], and there shifted by a multiple of pi / 2. Each
// rounds by 2u and so does the constant. That starts at pi / 4; below it nothing is reduced.
template <typename Function>
Bounded Wave(const Bounded& x, const Function& function) {
  const ErrorTerms error = TermsOf(*x.arithmetic, {"sin or cos", 4});
  const double unit = ReductionUnit(*x.arithmetic);
  return Periodic(x, function, [=](Ball y, Ball angle) {
    const double size = std::abs(y.v);
    const double slope = std::sqrt(std::max(1 - size * size, 0.0));
    const double carried = std::min(angle.r * (slope + angle.r / 2), 1 + size);
    const bool reduced = std::abs(angle.v) + angle.r > std::numbers::pi / 4;
    const double moved = std::min(6 * unit + Drift(unit, angle.v), kVariantLimit);
    return Ball{y.v,
                Checked(y.v, Total(error, y.v, carried) + (reduced ? moved : 0), angle.r == kInf)};
  });
}

// An inverse function. A range that reaches out of its domain, as that of a tanh may, allows NaN.
template <typename Function>
Bounded Inverse(const Bounded& argument, Accuracy accuracy, const Function& function,
                Interval domain) {
  const Bounded x = Settled(argument);
  Bounded y = Monotone(x, accuracy, function, domain);
  if (!x.radius) return y;
  const Bounded strays = Zip(y, x, [=](Ball f, Ball a) {
    const bool outside = a.v - a.r < domain.least || a.v + a.r > domain.greatest;
    return Ball{outside && !std::isnan(f.v) ? 1.0 : 0.0, 0};
  });
  return OpenWhere(
      y, strays, [](double v) { return v > 0; }, "rounding may move an argument out of its domain");
}

}  // namespace

Bounded Sin(const Bounded& x) {
  return Wave(x, [](double v) { return std::sin(v); });
}

Bounded Cos(const Bounded& x) {
  return Wave(x, [](double v) { return std::cos(v); });
}

// As sin / cos: 4 ulps for each, and 1 for the division. By the addition formula, an argument that
// is off by r moves it by t (1 + v^2) / (1 - t |v|), where t = tan r <= r / (1 - r).
Bounded Tan(const Bounded& x) {
  const ErrorTerms error = TermsOf(*x.arithmetic, {"tan", 9});
  const double unit = ReductionUnit(*x.arithmetic);
  Bounded result = Periodic(
      x, [](double v) { return std::tan(v); },
      [=](Ball y, Ball angle) {
        const double size = std::abs(y.v);
        const double slope = 1 + size * size;
        const double room = 1 - angle.r * (1 + size);
        const double carried = angle.r * slope / room;
        const double moved = std::min(Drift(unit, angle.v) * slope, kVariantLimit * (1 + size));
        return Ball{
            y.v, Checked(y.v, Total(error, y.v, carried) + moved, (angle.r == kInf) | (room <= 0))};
      });
  if (!x.radius) return result;
  return OpenWhere(
      result, RadiiOf(result), [](double r) { return r == kInf; },
      "the range of an angle holds a pole of the tangent");
}

// Each of these two as pi / 2 less the other, of |x|: 4 ulps of a number below 2 are 8u, and the
// constant is off by 1u.
Bounded Asin(const Bounded& x) {
  return Inverse(x, {"asin", 4, 9}, [](double v) { return std::asin(v); }, {-1, 1});
}

Bounded Acos(const Bounded& x) {
  return Inverse(x, {"acos", 4, 9}, [](double v) { return std::acos(v); }, {-1, 1});
}

Bounded Atan(const Bounded& x) {
  return Monotone(x, {"atan", 5}, [](double v) { return std::atan(v); });
}

// As (e - 1 / e) / 2 with e = exp(x): near zero, exp's 6u, and 1u for the reciprocal.
Bounded Sinh(const Bounded& x) {
  return ByPowerOfTwo(Monotone(x, {"sinh", 4, 7}, [](double v) { return std::sinh(v); }), x);
}

Bounded Cosh(const Bounded& x) {
  return ByPowerOfTwo(Monotone(Abs(x), {"cosh", 4}, [](double v) { return std::cosh(v); }, {0}), x);
}

// As log(|x| + sqrt(x^2 + 1)): near zero, sqrt's 6u, and 1u for each sum.
Bounded Asinh(const Bounded& x) {
  return Monotone(x, {"asinh", 4, 8}, [](double v) { return std::asinh(v); });
}

// As log(x + sqrt((x - 1) (x + 1))): the root is off by 7.5u and is at most half of the sum, which
// rounds by 1u.
Bounded Acosh(const Bounded& x) {
  return Inverse(x, {"acosh", 4, 5}, [](double v) { return std::acosh(v); }, {1});
}

// As log((1 + x) / (1 - x)) / 2: half of two sums' and a division's 4u.
Bounded Atanh(const Bounded& x) {
  return Inverse(x, {"atanh", 5, 2}, [](double v) { return std::atanh(v); }, {-1, 1});
}

}  // namespace oprig::reference
