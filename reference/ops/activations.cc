// The activation functions.
#include "reference/bounded/activations.h"

#include "reference/bounded/comparisons.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/pointwise.h"

namespace oprig::reference {
namespace {

auto WithAlpha(Bounded (*function)(const Bounded&, double)) {
  return
      [function](const Call& call, const Bounded& x) { return function(x, call.Float("alpha")); };
}

// With an alpha of 0 the text's "alpha * x" is NaN at -Inf, and the function is Relu, which gives
// 0.
Bounded Leaky(const Bounded& x, double alpha) {
  if (alpha != 0) return LeakyRelu(x, alpha);
  return OpenWhereWild(
      LeakyRelu(x, alpha), x, [](double v) { return v == -kInf; }, kZeroTimesNan);
}

Bounded Selu(const Call& call, const Bounded& x) {
  return call.Float("gamma") * Elu(x, call.Float("alpha"));
}

// The specification's max(0, x) + min(0, ...) comes to this for an alpha of either sign.
Bounded Celu(const Call& call, const Bounded& x) {
  const Bounded alpha = Constant(*x.arithmetic, call.Float("alpha"));
  return OpenWhere(
      BySign(x, alpha * Expm1(Min(x, 0) / alpha), x), alpha, [](double v) { return v == 0; },
      kZeroTimesNan);
}

Bounded Softsign(const Bounded& x) {
  return OpenWhereWild(
      x / (1 + Abs(x)), x, [](double v) { return std::isinf(v); },
      "the formula gives NaN for an infinity, and its limit is finite");
}

// Variant: the attribute is cast to the input's type first, as the op's function body does.
Bounded AttributeLikeInput(const Call& call, std::string_view name) {
  const double value = call.Float(name);
  return Either(Constant(call.arithmetic(), value),
                Constant(call.arithmetic(), FormatOf(call.Input(0).dtype).Round(value)));
}

// The text's "otherwise" makes NaN 0, and kernels that test the opposite condition keep it.
Bounded Thresholded(const Bounded& y, const Bounded& x) {
  return OpenWhereWild(
      y, x, [](double v) { return std::isnan(v); }, kNanInOrdering);
}

Bounded ThresholdedRelu(const Call& call, const Bounded& x) {
  const Bounded zero = Constant(*x.arithmetic, 0);
  return Thresholded(Where(Less(AttributeLikeInput(call, "alpha"), x), x, zero), x);
}

Bounded Shrink(const Call& call, const Bounded& x) {
  const Bounded lambd = AttributeLikeInput(call, "lambd");
  const Bounded bias = AttributeLikeInput(call, "bias");
  const Bounded above = Where(Less(lambd, x), x - bias, Constant(*x.arithmetic, 0));
  return Thresholded(Where(Less(x, -lambd), x + bias, above), x);
}

// The function body truncates both attributes, and the text does not. They agree on a lambd that is
// whole or positive, and on a whole bias.
Whole IntegerShrink(const Call& call, Whole x) {
  // Past every integer type.
  constexpr double kFar = 0x1p65;
  const double lambd = std::clamp(call.Float("lambd"), -kFar, kFar);
  const double bias = std::clamp(call.Float("bias"), -kFar, kFar);
  if (!(lambd > 0 || lambd == std::trunc(lambd))) return x.With(0, false);
  const auto threshold = static_cast<WideInt>(lambd);
  const bool below = x.value() < -threshold;
  if (!below && x.value() <= threshold) return x.With(0);
  if (bias != std::trunc(bias)) return x.With(0, false);
  return x.With(x.value() + static_cast<WideInt>(below ? bias : -bias));
}

}  // namespace

Ops ActivationsOps() {
  return DefineUnary({
      {.name = "Relu",
       .versions = {6, 13, 14},
       .floats = [](const Call&, const Bounded& x) { return Max(x, 0); },
       .integer_types = {"T", kSignedIntegers, 14},
       .integers = [](const Call&, Whole x) { return Max(x, x.With(0)); }},
      {"LeakyRelu", {6, 16}, WithAlpha(Leaky), {{"alpha", 0.01F}}},
      {"Elu", {6, 22}, WithAlpha(Elu), {{"alpha", 1.0F}}},
      {.name = "Sigmoid", .versions = {6, 13}, .floats = Plain(Sigmoid), .limits = {0, 1}},
      {.name = "Tanh",
       .versions = {6, 13},
       .floats = Plain(Tanh),
       .long_names = true,
       .limits = {-1, 1, true}},
      {.name = "HardSigmoid",
       .versions = {6, 22},
       .floats =
           [](const Call& call, const Bounded& x) {
             return HardSigmoid(x, call.Float("alpha"), call.Float("beta"));
           },
       .attrs = {{"alpha", 0.2F}, {"beta", 0.5F}},
       .limits = {0, 1}},
      {"HardSwish", {14, 22}, Plain(HardSwish)},
      {"Gelu",
       {20},
       [](const Call& call, const Bounded& x) {
         return Gelu(x, call.Text("approximate") == "tanh");
       },
       {Attr::Choice("approximate", {"none", "tanh"})}},

      {"Selu",
       {6, 22},
       Selu,
       {{"alpha", 1.67326319217681884765625F}, {"gamma", 1.05070102214813232421875F}}},
      {.name = "Celu",
       .versions = {12},
       .floats = Celu,
       .attrs = {{"alpha", 1.0F}},
       .float_types = {{"T", {DType::kFloat32}}}},
      {.name = "Softplus",
       .versions = {1, 22},
       .floats = Plain(WrittenSoftplus),
       .domain = {.large = 16},
       .limits = {0}},
      {"Mish", {18, 22}, Plain(Mish)},
      {"Swish", {24}, WithAlpha(Swish), {{"alpha", 1.0F}}},
      {.name = "Softsign",
       .versions = {1, 22},
       .floats = Plain(Softsign),
       .long_names = true,
       .limits = {-1, 1}},
      {"ThresholdedRelu", {10, 22}, ThresholdedRelu, {{"alpha", 1.0F}}},
      {.name = "Shrink",
       .versions = {9},
       .floats = Shrink,
       .attrs = {{"bias", 0.0F}, {"lambd", 0.5F}},
       .long_names = true,
       .float_types = {{"T", kIeeeFloats}},
       .integer_types = {"T", kIntegers},
       .integers = IntegerShrink},
  });
}

}  // namespace oprig::reference
