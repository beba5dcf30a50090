// Every scalar function and activation against MPFR: the value is accurate, the correctly rounded
// result is in the range, and the range is as narrow as docs/bounds.md says.
#include <gtest/gtest.h>

#include <functional>
#include <numbers>

#include "tests/reference/one_op.h"
#include "tests/reference/real.h"

namespace oprig {
namespace {

using reference::Estimate;
using X = const Real&;
using Formula = std::function<Real(X)>;

// The greatest radius, in unit roundoffs: relative |y| + absolute + more(|x|, |y|).
struct Width {
  double relative = 0;
  double absolute = 0;
  double (*more)(double, double) = nullptr;
  // For x times a gate, whose absolute error |x| multiplies.
  bool gated = false;
};

enum class Open : uint8_t { kNever, kAtNan, kBeyondRoot, kWhereExpOverflows };

struct Function {
  std::string op;
  Formula exact;
  Width width;
  Open open = Open::kNever;
  Attributes attrs;
};

// An element may be open only at NaN, or where a step of the formula may overflow.
bool MayBeOpen(Open open, double x, const FloatFormat& format) {
  switch (open) {
    case Open::kNever:
      return false;
    case Open::kAtNan:
      // In float64 the reference cannot tell an infinity from its own overflow.
      return std::isnan(x) || (format == kFloat64Format && std::isinf(x));
    case Open::kBeyondRoot:
      return !(std::abs(x) < std::cbrt(format.max));
    case Open::kWhereExpOverflows:
      return x > std::log(format.max) - 0.01;
  }
  return false;
}

Formula Mpfr(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [function](X x) { return Real::Of(function, x); };
}

Real Exp(X x) { return Real::Of(mpfr_exp, x); }
Real Tanh(X x) { return Real::Of(mpfr_tanh, x); }
Real Sqrt(X x) { return Real::Of(mpfr_sqrt, x); }
Real Sigmoid(X x) { return 1 / (1 + Exp(0 - x)); }
Real Softplus(X x) { return Real::Of(mpfr_log, 1 + Exp(x)); }
Real Clamp(X x) { return x < 0 ? 0 : (1 < x ? 1 : x); }

Real GeluTanh(X x) {
  const Real root = Sqrt(2 / Real::Of(mpfr_const_pi));
  return x / 2 * (1 + Tanh(root * (x + Real(44715) / 1e6 * x * x * x)));
}

double PowerOfTwo(double x, double y) { return 2 * y * x; }
double Reduced(double x, double) { return x > 0.78 ? 6 + x / 128 : 0; }

std::vector<Function> Functions() {
  using enum Open;
  return {
      {"Exp", Exp, {6, 0, PowerOfTwo}},
      {"Log", Mpfr(mpfr_log), {6}},
      {"Sqrt", Sqrt, {6}},
      {"Erf", Mpfr(mpfr_erf), {32, 11}},
      {"Reciprocal", [](X x) { return 1 / x; }, {1}},
      {"Abs", Mpfr(mpfr_abs)},
      {"Neg", Mpfr(mpfr_neg)},
      {"Floor", Mpfr(mpfr_rint_floor)},
      {"Ceil", Mpfr(mpfr_rint_ceil)},
      {"Round", Mpfr(mpfr_rint_roundeven)},
      {"Sign", [](X x) { return x < 0 ? -1 : (0 < x ? 1 : 0); }, {}, kAtNan},
      {"Sin", Mpfr(mpfr_sin), {8, 0, Reduced}},
      {"Cos", Mpfr(mpfr_cos), {8, 0, Reduced}},
      {"Tan", Mpfr(mpfr_tan), {18, 0, [](double x, double y) { return x / 128 * (1 + y * y); }}},
      {"Asin", Mpfr(mpfr_asin), {8, 9}},
      {"Acos", Mpfr(mpfr_acos), {8, 9}},
      {"Atan", Mpfr(mpfr_atan), {10}},
      {"Sinh", Mpfr(mpfr_sinh), {8, 7, PowerOfTwo}},
      {"Cosh", Mpfr(mpfr_cosh), {8, 0, PowerOfTwo}},
      {"Tanh", Tanh, {10, 4}},
      {"Asinh", Mpfr(mpfr_asinh), {8, 8}},
      {"Acosh", Mpfr(mpfr_acosh), {8, 5}},
      {"Atanh", Mpfr(mpfr_atanh), {10, 2}},
      {"Sigmoid", Sigmoid, {8, 6}},
      {"Softplus", Softplus, {8, 8}, kWhereExpOverflows},
      // The reciprocal of the greatest numbers is subnormal.
      {"Softsign",
       [](X x) { return x / (1 + Real::Of(mpfr_abs, x)); },
       {2, 0, [](double x, double) { return x > 1e30 ? 8.0 : 0; }},
       kBeyondRoot},
      {"Relu", [](X x) { return x < 0 ? 0 : x; }, {}, kAtNan},
      {"LeakyRelu", [](X x) { return x < 0 ? 0.01F * x : x; }, {1}, kAtNan},
      {"ThresholdedRelu", [](X x) { return 1 < x ? x : 0; }, {}, kAtNan},
      {"Shrink",
       [](X x) { return x < -0.5 ? x + 0.3F : (0.5 < x ? x - 0.3F : 0); },
       {1},
       kBeyondRoot,
       {{"bias", 0.3F}}},
      {"Elu", [](X x) { return x < 0 ? Exp(x) - 1 : x; }, {8, 8}, kAtNan},
      {"Celu",
       [](X x) { return x < 0 ? 0.3F * (Exp(x / 0.3F) - 1) : x; },
       {8, 3},
       kBeyondRoot,
       {{"alpha", 0.3F}}},
      {"Selu",
       [](X x) { return 1.0507010221F * (x < 0 ? 1.6732631922F * Exp(x) - 1.6732631922F : x); },
       {8, 14},
       kBeyondRoot},
      {"HardSigmoid", [](X x) { return Clamp(0.2F * x + 0.5); }, {2, 1}, kAtNan},
      {"HardSwish", [](X x) { return x * Clamp(x / 6 + 0.5); }, {6, 2, nullptr, true}, kBeyondRoot},
      {"Swish",
       [](X x) { return x * Sigmoid(1.702F * x); },
       {10, 7, nullptr, true},
       kBeyondRoot,
       {{"alpha", 1.702F}}},
      {"Mish", [](X x) { return x * Tanh(Softplus(x)); }, {20, 12, nullptr, true}, kBeyondRoot},
      {"Gelu",
       [](X x) { return x / 2 * (1 + Real::Of(mpfr_erf, x / Sqrt(2))); },
       {3, 23, nullptr, true},
       kBeyondRoot},
      {"Gelu",
       GeluTanh,
       {3, 9, nullptr, true},
       kBeyondRoot,
       {{"approximate", std::string("tanh")}}},
  };
}

// Of both signs: special ones, those beside a step, a zero or an overflow, and drawn ones.
std::vector<double> Arguments(const FloatFormat& format) {
  std::vector<double> sizes = {0,         kInf, kNaN, format.min_subnormal(), format.min_normal,
                               format.max};
  for (const double edge :
       {0.5, 1.0, 2.5, 3.0, std::numbers::pi / 2, std::numbers::pi, 1000 * std::numbers::pi,
        std::log(format.max), std::log(format.max) + std::numbers::ln2, std::log(format.min_normal),
        std::log(format.min_subnormal())}) {
    for (const int step : {-1, 0, 1}) sizes.push_back(edge + step * format.Ulp(edge));
  }
  reference::Random random({1, 2});
  const int reach = std::ilogb(format.max);
  for (int i = 0; i < 60; ++i) {
    sizes.push_back(4 * random.Unit());
    sizes.push_back(std::ldexp(1 + random.Unit(), static_cast<int>(random.Between(-30, 10))));
    sizes.push_back(std::ldexp(1 + random.Unit(), static_cast<int>(random.Between(-reach, reach))));
  }
  std::vector<double> arguments;
  for (const double size : sizes)
    arguments.insert(arguments.end(), {format.Round(size), -format.Round(size)});
  return arguments;
}

struct Element {
  Element(const Estimate& y, int64_t index)
      : radius(y.radius ? y.radius->data<double>()[index] : 0) {
    ReadRanges(y, index, {{&value, 1}, {&low, 1}, {&high, 1}});
  }

  bool Holds(double result) const {
    return std::isnan(result) ? std::isnan(low) : low <= result && result <= high;
  }

  double radius;
  double value = 0;
  double low = 0;
  double high = 0;
};

double Rounded(X exact, DType dtype) {
  return dtype == DType::kFloat32 ? exact.ToFloat() : exact.ToDouble();
}

void Check(const Element& y, double x, X exact, Width width, DType dtype) {
  const FloatFormat& format = FormatOf(dtype);
  const double rounded = Rounded(exact, dtype);
  EXPECT_TRUE(y.Holds(rounded)) << rounded << " is not in " << y.low << " to " << y.high;
  if (!std::isfinite(rounded)) {
    EXPECT_FALSE(y.Holds(format.max / 2) || y.Holds(-format.max / 2));
    return;
  }
  // An infinite argument leaves nothing to round.
  const double argument = std::isfinite(x) ? std::abs(x) : 0;
  const double size = std::abs(exact.ToDouble());
  const double gain = width.gated ? argument : 1;
  // libmvec's 4 ulps, and 2 more for a formula around it.
  const double own = 12 * kFloat64Format.unit * std::max(size, width.gated ? argument : 0);
  EXPECT_LE(std::abs((exact - y.value).ToDouble()), own + kFloat64Format.min_normal);
  const double unit = format.unit * (dtype == DType::kFloat64 ? 2 : 1);
  const double stated = unit * width.relative * size + unit * width.absolute * gain +
                        (width.more != nullptr ? unit * width.more(argument, size) : 0);
  const bool rounds = width.relative > 0;
  EXPECT_LE(y.radius, rounds ? 1.001 * stated + own + 2 * format.min_normal : 0);
}

class MpfrAndTheReference : public testing::TestWithParam<DType> {};

TEST_P(MpfrAndTheReference, AgreeOnFunctionsOfOneArgument) {
  const DType dtype = GetParam();
  const std::vector<double> arguments = Arguments(FormatOf(dtype));
  for (const Function& function : Functions()) {
    if (function.op == "Celu" && dtype != DType::kFloat32) continue;
    // By default these two also admit their function bodies, whose constants are float32.
    const bool strict =
        dtype == DType::kFloat64 && (function.op == "Gelu" || function.op == "HardSwish");
    const Estimate y =
        Expect(function.op, {Given(arguments, {}, dtype)}, function.attrs, {.strict = strict});
    for (int64_t i = 0; i < y.size(); ++i) {
      const double x = arguments[i];
      SCOPED_TRACE(Cat(function.op, " of ", NumberText(x, dtype)));
      const Element element(y, i);
      if (element.radius == kInf) {
        EXPECT_TRUE(MayBeOpen(function.open, x, FormatOf(dtype)));
      } else {
        Check(element, x, function.exact(x), function.width, dtype);
      }
    }
  }
}

// A range maps to one that holds the result at both of its ends, whether it is narrow or wide.
TEST_P(MpfrAndTheReference, AgreeAtTheEndsOfAnInexactArgument) {
  const DType dtype = GetParam();
  const std::vector<double> centres = {-7.25, -1.5, -0.625, 0, 0.125, 0.5, 1.5625, 2.5, 9};
  for (const Function& function : Functions()) {
    if (function.op == "Celu" && dtype != DType::kFloat32) continue;
    for (const double radius : {0x1p-11, 0x1p-3}) {
      const Tensor radii = Given(std::vector(centres.size(), radius), {}, DType::kFloat64).value;
      const Estimate y = Expect(
          function.op, {{dtype, Given(centres, {}, DType::kFloat64).value, radii}}, function.attrs);
      for (int64_t i = 0; i < y.size(); ++i) {
        const Element element(y, i);
        for (const double x : {centres[i] - radius, centres[i] + radius}) {
          const double end = Rounded(function.exact(x), dtype);
          EXPECT_TRUE(element.radius == kInf || std::isnan(end) || element.Holds(end))
              << function.op << " of " << x;
        }
      }
    }
  }
}

TEST_P(MpfrAndTheReference, AgreeOnPowersAndRemainders) {
  const DType dtype = GetParam();
  const std::vector<double> firsts = Arguments(FormatOf(dtype));
  const Estimate first = Given(firsts, {}, dtype);
  for (const double second :
       {0.0, 0.5, 2.0, -3.0, double{0.1F}, 77.0, 0x1p100, kInf, -kInf, kNaN}) {
    const Estimate powers = Expect("Pow", {first, Given({second}, {}, dtype)});
    const Estimate rests =
        Expect("Mod", {first, Given({second}, {}, dtype)}, {{"fmod", int64_t{1}}});
    for (int64_t i = 0; i < first.size(); ++i) {
      const Real x = firsts[i];
      SCOPED_TRACE(Cat(NumberText(firsts[i], dtype), " and ", second));
      Check({rests, i}, 0, Real::Of(mpfr_fmod, x, Real(second)), {}, dtype);
      // In float64, log's error also takes in the reference's own.
      const double log_units = dtype == DType::kFloat64 ? 13 : 9;
      const Real power = Real::Of(mpfr_pow, x, Real(second));
      const double log = std::abs(std::log(std::abs(power.ToDouble())));
      if (Element(powers, i).radius == kInf) {
        EXPECT_TRUE(std::isinf(log) && std::isfinite(firsts[i]));
      } else {
        Check({powers, i}, 0, power, {32 + (std::isfinite(log) ? log_units * log : 0)}, dtype);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(BothTypes, MpfrAndTheReference,
                         testing::Values(DType::kFloat32, DType::kFloat64));

}  // namespace
}  // namespace oprig
