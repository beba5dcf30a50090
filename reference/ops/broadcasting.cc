// Arithmetic on tensors that broadcast against one another.
#include <numeric>

#include "core/elements.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/pointwise.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// Folds all the inputs with `step`, which is written once for bounded floats and for integers.
template <typename Step>
std::function<Outputs(Call&)> Fold(Step step) {
  return [step](Call& call) -> Outputs {
    const auto fold = [&](auto in) {
      return std::accumulate(in.begin() + 1, in.end(), in[0], step);
    };
    const DType dtype = call.Input(0).dtype;
    return {IsFloat(dtype) ? Map(call.arithmetic(), call.Inputs(), dtype, fold)
                           : MapWholes(call.arithmetic(), call.Inputs(), dtype, fold)};
  };
}

Op Binary(std::string_view name, std::function<Outputs(Call&)> formula, Domain a, Domain b) {
  return {.name = name,
          .versions = {7, 13, 14},
          .types = {{"T", kIeeeFloats | kWideIntegers}, {"T", kBFloat, 13}, {"T", kIntegers, 14}},
          .inputs = {{"A", "T"}, {"B", "T"}},
          .outputs = {{"C", "T"}},
          .draw = DrawOperands({"A", "B"}),
          .domain = [=](Call&, size_t input) { return input == 0 ? a : b; },
          .formula = std::move(formula),
          .limits = {.signed_zeros = true}};
}

Op Extremum(std::string_view name, std::string_view output, std::function<Outputs(Call&)> formula) {
  return {.name = name,
          .versions = {8, 12, 13},
          .types = {{"T", kIeeeFloats}, {"T", kIntegers, 12}, {"T", kBFloat, 13}},
          .inputs = {Port("data_0", "T").Variadic()},
          .outputs = {{output, "T"}},
          .draw =
              [](Draft& draft) {
                DrawOperands(std::vector<std::string_view>(draft.Between(1, 4), "data_0"))(draft);
              },
          .formula = std::move(formula)};
}

// Without `fmod` the remainder takes the divisor's sign. Version 13 keeps `fmod` for floats in its
// text, but version 10 and the standard's own tests have it on integers too.
Outputs Mod(Call& call) {
  const DType dtype = call.Input(0).dtype;
  const bool truncated = call.Flag("fmod");
  if (IsFloat(dtype)) {
    Require(truncated, "'fmod' must be 1 for ", dtype);
    return {
        Map(call.arithmetic(), call.Inputs(), dtype, [](Slices in) { return Fmod(in[0], in[1]); })};
  }
  return {MapWholes(call.arithmetic(), call.Inputs(), dtype, [&](Wholes in) {
    const WideInt divisor = in[1].value();
    if (divisor == 0) return in[0].With(0, false);
    const WideInt rest = in[0].value() % divisor;
    const bool crosses = !truncated && rest != 0 && (rest < 0) != (divisor < 0);
    return in[0].With(crosses ? rest + divisor : rest, in[1].defined());
  })};
}

void DrawMod(Draft& draft) {
  DrawOperands({"A", "B"})(draft);
  draft.MaybeFlag("fmod");
  if (IsFloat(draft.Type("T"))) draft.Set("fmod", int64_t{1});
}

// A negative power of an integer is a fraction, with no stated rounding.
Whole IntegerPower(Whole base, Whole exponent) {
  Whole power = base.With(1, exponent.defined() && exponent.value() >= 0);
  for (WideInt left = exponent.value(); left > 0; left /= 2) {
    if (left % 2 == 1) power = power * base;
    if (left > 1) base = base * base;
  }
  // Runtimes go through pow() on doubles, and the specification does not forbid it.
  constexpr WideInt kExactInDouble = WideInt{1} << 53;
  return power.With(power.value(), Abs(power).value() <= kExactInDouble);
}

Outputs Power(Call& call) {
  const Estimate& x = call.Input("X");
  Estimate y = call.Input("Y");
  if (IsFloat(x.dtype)) {
    return {Map(call.arithmetic(), {x, y}, x.dtype, [](Slices in) { return Pow(in[0], in[1]); })};
  }
  if (IsFloat(y.dtype)) {
    const std::vector<double> exponents = ToDoubles(y.value);
    y = CollectWholes(call.arithmetic(), DType::kInt64, y.shape(), [&](int64_t i) {
      const bool whole =
          y.exact() && std::abs(exponents[i]) < 0x1p62 && exponents[i] == std::floor(exponents[i]);
      return Whole(0, DType::kInt64).With(whole ? static_cast<WideInt>(exponents[i]) : 0, whole);
    });
  }
  return {MapWholes(call.arithmetic(), {x, y}, x.dtype,
                    [](Wholes in) { return IntegerPower(in[0], in[1]); })};
}

Domain PowerDomain(Call& call, size_t input) {
  if (!IsFloat(call.Input("X").dtype))
    return input == 0 ? Domain::Indices(-9, 9) : Domain::Indices(0, 6);
  if (input == 0) return {.low = 0.25, .high = 2, .small = 0.25, .large = 4};
  if (IsFloat(call.Input("Y").dtype)) return {.low = -3, .high = 3, .run = 0, .exact_max = 3};
  return Domain::Indices(Lowest(call.Input("Y").dtype) < 0 ? -3 : 0, 3);
}

// Variant: max(x, 0) + slope min(x, 0), in which zero meets the slope.
Outputs PRelu(Call& call) {
  const Estimate& x = call.Input("X");
  const Estimate& slope = call.Input("slope");
  Require(BroadcastsTo(slope.shape(), x.shape()), "'slope' of ", ToString(slope.shape()),
          " does not broadcast to ", ToString(x.shape()));
  if (!IsFloat(x.dtype)) {
    return {MapWholes(call.arithmetic(), {x, slope}, x.dtype,
                      [](Wholes in) { return in[0].value() < 0 ? in[0] * in[1] : in[0]; })};
  }
  return {Map(call.arithmetic(), {x, slope}, x.dtype, [](Slices in) {
    return OpenWhereWild(
        BySign(in[0], in[1] * in[0], in[0]), in[1], [](double v) { return !IsFinite(v); },
        kZeroTimesNan);
  })};
}

// An absent bound is the type's greatest finite value by the text, and none at all by the op's
// function body, so an infinity on that side is open.
Outputs Clip(Call& call) {
  const Estimate& x = call.Input("input");
  const bool has_min = call.Has("min");
  const bool has_max = call.Has("max");
  std::vector<Estimate> inputs = call.Inputs();
  for (size_t i = 1; i < inputs.size(); ++i) {
    Require(inputs[i].size() == 1, "'min' and 'max' must be scalars");
    inputs[i] = Reshaped(inputs[i], {});
  }
  const auto clip = [&](auto in) {
    const auto raised = has_min ? Max(in[0], in[1]) : in[0];
    return has_max ? Min(raised, in.back()) : raised;
  };
  if (!IsFloat(x.dtype)) return {MapWholes(call.arithmetic(), inputs, x.dtype, clip)};
  return {Map(call.arithmetic(), inputs, x.dtype, [&](Slices in) {
    constexpr std::string_view kReason = "an absent bound may or may not clip an infinity";
    Bounded y = clip(in);
    if (!has_min)
      y = OpenWhereWild(
          y, y, [](double v) { return v == -kInf; }, kReason);
    if (!has_max)
      y = OpenWhereWild(
          y, y, [](double v) { return v == kInf; }, kReason);
    return OpenWhereWild(
        y, y, [](double v) { return std::isnan(v); }, kNanInOrdering);
  })};
}

Domain ClipDomain(Call& call, size_t input) {
  if (input == 0) return {.large = 4};
  if (!IsFloat(call.Input(0).dtype))
    return input == 1 ? Domain::Indices(0, 3) : Domain::Indices(5, 100);
  return input == 1 ? Domain::Tame(-2, 0) : Domain::Tame(0.5, 3);
}

}  // namespace

Ops BroadcastingOps() {
  // Sub gets a smaller B, so that most unsigned differences exist.
  constexpr Domain kAddend = {.spare_bits = 1};
  constexpr Domain kFactor = {.factors = 2};
  constexpr Domain kDivisor = {.factors = 2, .divisor = true};
  return {
      Binary("Add", Fold([](const auto& a, const auto& b) { return a + b; }), kAddend, kAddend),
      Binary("Sub", Fold([](const auto& a, const auto& b) { return a - b; }), kAddend,
             {.spare_bits = 3}),
      Binary("Mul", Fold([](const auto& a, const auto& b) { return a * b; }), kFactor, kFactor),
      Binary("Div", Fold([](const auto& a, const auto& b) { return a / b; }), {}, kDivisor),
      {.name = "Mod",
       .versions = {10, 13},
       .types = {{"T", kIeeeFloats | kIntegers}, {"T", kBFloat, 13}},
       .inputs = {{"A", "T"}, {"B", "T"}},
       .outputs = {{"C", "T"}},
       .attrs = {Attr::Flag("fmod")},
       .draw = DrawMod,
       .domain = [=](Call&,
                     size_t input) { return input == 0 ? Domain{.exact_max = 30} : kDivisor; },
       .formula = Mod},
      Extremum("Max", "max", Fold([](const auto& a, const auto& b) { return Max(a, b); })),
      Extremum("Min", "min", Fold([](const auto& a, const auto& b) { return Min(a, b); })),
      {.name = "Pow",
       .versions = {7, 12, 13, 15},
       .types = {{"T", kIeeeFloats},
                 {"T", kIndexTypes, 12},
                 {"T", kBFloat, 13},
                 {"T1", kIeeeFloats | kIntegers},
                 {"T1", kBFloat, 15}},
       .inputs = {{"X", "T"}, Port("Y", "T").Until(12), Port("Y", "T1").Since(12)},
       .outputs = {{"Z", "T"}},
       .draw = DrawOperands({"X", "Y"}),
       .domain = PowerDomain,
       .formula = Power},
      {.name = "PRelu",
       .versions = {9, 16},
       .types = {{"T", kIeeeFloats | kWideIntegers}, {"T", kBFloat, 16}},
       .inputs = {{"X", "T"}, {"slope", "T"}},
       .outputs = {{"Y", "T"}},
       .draw =
           [](Draft& draft) {
             const Shape shape = draft.Dims(0, 4);
             draft.Input("X", shape);
             draft.Input("slope", draft.BroadcastableTo(shape));
           },
       .domain = [=](Call&,
                     size_t input) { return input == 0 ? kFactor : Domain::Tame(-1.5, 1.5); },
       .formula = PRelu},
      {.name = "Clip",
       .versions = {11, 12, 13},
       .types = {{"T", kIeeeFloats}, {"T", kIntegers, 12}, {"T", kBFloat, 13}},
       .inputs = {{"input", "T"}, Port("min", "T").Optional(), Port("max", "T").Optional()},
       .outputs = {{"output", "T"}},
       .draw =
           [](Draft& draft) {
             draft.Input("input", draft.Dims(0, 4));
             for (const char* bound : {"min", "max"}) {
               if (draft.Chance(0.8)) draft.Input(bound, {});
             }
           },
       .domain = ClipDomain,
       .formula = Clip},
  };
}

}  // namespace oprig::reference
