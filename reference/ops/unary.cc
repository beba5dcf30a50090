// Plain mathematics on one tensor, element by element.
#include "reference/bounded/comparisons.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/trigonometry.h"
#include "reference/pointwise.h"

namespace oprig::reference {
namespace {

// Beyond 1, erf lies between 0.84 and 1, and no rounding to an integer is stated.
Whole IntegerErf(const Call&, Whole x) { return x.With(0, x.value() == 0); }

constexpr Domain kPositive = {.low = 0, .high = 4, .small = 1.0 / 1024, .large = 256};

constexpr Domain kUpToOne = {.low = -1, .high = 1, .large = 1, .exact_max = 1};
// Many periods, so that the reduction of the argument shows.
constexpr Domain kAngles = {.large = 64};
// As far as float16 holds the exponential.
constexpr Domain kExponents = {.large = 5};

constexpr Limits kSignedZeros = {.signed_zeros = true};

Bounded Sign(const Bounded& x) {
  const Bounded zero = Constant(*x.arithmetic, 0);
  return OpenWhereWild(
      Where(Less(x, zero), Constant(*x.arithmetic, -1), Less(zero, x)), x,
      [](double v) { return std::isnan(v); }, kNanInOrdering);
}

Whole IntegerSign(const Call&, Whole x) { return x.With(std::clamp<WideInt>(x.value(), -1, 1)); }

Unary Trigonometric(std::string_view name, int first_version, Bounded (*function)(const Bounded&),
                    Domain domain, Limits limits) {
  return {.name = name,
          .versions = {first_version, 22},
          .floats = Plain(function),
          .domain = domain,
          .long_names = true,
          .limits = limits};
}

}  // namespace

Ops UnaryOps() {
  return DefineUnary({
      {.name = "Erf",
       .versions = {9, 13},
       .floats = Plain(Erf),
       .domain = {.large = 2},
       .long_names = true,
       .integer_types = {"T", kIntegers, 0, 13},
       .integers = IntegerErf,
       .limits = {-1, 1, true}},
      {.name = "Exp",
       .versions = {6, 13},
       .floats = Plain(Exp),
       .domain = kExponents,
       .long_names = true,
       .limits = {0}},
      {.name = "Log",
       .versions = {6, 13},
       .floats = Plain(Log),
       .domain = kPositive,
       .long_names = true},
      {.name = "Sqrt",
       .versions = {6, 13},
       .floats = Plain(Sqrt),
       .domain = kPositive,
       .limits = {0, kInf, true}},
      {.name = "Reciprocal",
       .versions = {6, 13},
       .floats = [](const Call&, const Bounded& x) { return 1 / x; },
       .limits = kSignedZeros},
      {.name = "Abs",
       .versions = {6, 13},
       .floats = Plain(Abs),
       .integer_types = {"T", kIntegers},
       .integers = [](const Call&, Whole x) { return Abs(x); },
       .limits = kSignedZeros},
      {.name = "Neg",
       .versions = {6, 13},
       .floats = [](const Call&, const Bounded& x) { return -x; },
       .integer_types = {"T", kSignedIntegers},
       .integers = [](const Call&, Whole x) { return -x; },
       .limits = kSignedZeros},
      {.name = "Floor", .versions = {6, 13}, .floats = Plain(Floor), .limits = kSignedZeros},
      {.name = "Ceil", .versions = {6, 13}, .floats = Plain(Ceil), .limits = kSignedZeros},
      {.name = "Round",
       .versions = {11, 22},
       .floats = Plain(RoundHalfEven),
       .limits = kSignedZeros},
      {.name = "Sign",
       .versions = {9, 13},
       .floats = Plain(Sign),
       .long_names = true,
       .integer_types = {"T", kIntegers},
       .integers = IntegerSign},
      Trigonometric("Sin", 7, Sin, kAngles, {-1, 1, true}),
      Trigonometric("Cos", 7, Cos, kAngles, {-1, 1}),
      Trigonometric("Tan", 7, Tan, kAngles, kSignedZeros),
      Trigonometric("Asin", 7, Asin, kUpToOne, kSignedZeros),
      Trigonometric("Acos", 7, Acos, kUpToOne, {0}),
      Trigonometric("Atan", 7, Atan, {}, kSignedZeros),
      Trigonometric("Sinh", 9, Sinh, kExponents, kSignedZeros),
      Trigonometric("Cosh", 9, Cosh, kExponents, {1}),
      Trigonometric("Asinh", 9, Asinh, {.large = 256}, kSignedZeros),
      Trigonometric("Acosh", 9, Acosh, {.low = 1, .high = 2, .small = 4, .large = 256}, {0}),
      Trigonometric("Atanh", 9, Atanh, kUpToOne, kSignedZeros),
  });
}

}  // namespace oprig::reference
