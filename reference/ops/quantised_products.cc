// ConvInteger, MatMulInteger, QLinearConv and QLinearMatMul: Conv and MatMul of the factors less
// their zero points.
#include <algorithm>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/steps.h"
#include "reference/delegation.h"
#include "reference/moves.h"
#include "reference/quantisation.h"
#include "reference/slices.h"
#include "reference/step_choice.h"
#include "reference/window.h"

namespace oprig::reference {
namespace {

// The positions of inputs, which the two ops of each kind share.
constexpr size_t kFirstZeroPoint = 2;
enum QLinearInput : uint8_t { kA, kAScale, kAZero, kB, kBScale, kBZero, kYScale, kYZero, kBias };

Estimate PerTensor(const Call& call, const std::string& name) {
  const Estimate& parameter = call.Input(name);
  Require(IsPerTensor(parameter), "'", name, "' must be a scalar, but has shape ",
          ToString(parameter.shape()));
  return Reshaped(parameter, {});
}

// With `rank` dimensions, of which the first is the output channel.
Estimate PerFilter(const Call& call, const std::string& name, int64_t rank) {
  const Estimate& parameter = call.Input(name);
  Shape shape = {call.Input("w").dim(0)};
  Require(IsPerTensor(parameter) || parameter.shape() == shape, "'", name,
          "' must be a scalar or have one element for each of ", shape[0], " output channels");
  shape[0] = parameter.size();
  shape.resize(rank, 1);
  return Reshaped(parameter, shape);
}

// For each row of the left factor, or each column of the right, so that it broadcasts to `factor`.
Estimate PerLine(Call& call, const std::string& name, const Estimate& factor, bool left) {
  const Estimate& given = call.Input(name);
  if (factor.rank() == 1 || IsPerTensor(given)) return PerTensor(call, name);
  Estimate parameter =
      given.rank() > 1 ? given
                       : Reshaped(given, left ? Shape{given.size(), 1} : Shape{1, given.size()});
  Require(BroadcastsTo(parameter.shape(), factor.shape()) &&
              parameter.dim(parameter.rank() - (left ? 1 : 2)) == 1,
          "'", name, "' must be a scalar or have one element for each ", left ? "row" : "column",
          " of ", ToString(factor.shape()), ", but has shape ", ToString(given.shape()));
  Shape each = factor.shape();
  each.end()[left ? -1 : -2] = 1;
  if (parameter.shape() != each)
    call.LeaveOpen("the text has one number for each line of each matrix, and broadcasts none");
  return parameter;
}

struct Factor {
  const Estimate& stored;
  std::optional<Estimate> zero_point;
};

// Integers are summed in float64, which is exact, whatever the device declares of its floats. With
// a float8 factor the sums are the device's float sums.
Estimate Sums(Call& call, std::string_view op, const std::vector<Factor>& factors) {
  const bool whole = !IsFloat(factors[0].stored.dtype) && !IsFloat(factors[1].stored.dtype);
  const Arithmetic plain({}, false);
  const Arithmetic& arithmetic = whole ? plain : call.arithmetic();
  const DType dtype = whole ? DType::kFloat64 : DType::kFloat32;
  std::vector<Estimate> inputs;
  inputs.reserve(factors.size());
  for (const auto& [stored, zero_point] : factors) {
    inputs.push_back(zero_point ? Map(arithmetic, {stored, *zero_point}, dtype,
                                      [](Slices in) { return in[0] - in[1]; })
                                : AsFloat64(stored));
  }
  const Estimate sums = Delegated(call, op, inputs, arithmetic.declared);
  return whole ? AsInt32(call.arithmetic(), sums) : sums;
}

Estimate ConvSums(Call& call, bool biased) {
  std::vector<Factor> factors = {{call.Input("x")}, {call.Input("w")}};
  if (call.Has("x_zero_point")) factors[0].zero_point = PerTensor(call, "x_zero_point");
  if (call.Has("w_zero_point")) {
    factors[1].zero_point = PerFilter(call, "w_zero_point", call.Input("w").rank());
  }
  if (biased) factors.push_back({call.Input("B")});
  return Sums(call, "Conv", factors);
}

Estimate MatMulSums(Call& call, const Estimate& a, const Estimate& b) {
  std::vector<Factor> factors = {{a}, {b}};
  if (call.Has("a_zero_point")) factors[0].zero_point = PerLine(call, "a_zero_point", a, true);
  if (call.Has("b_zero_point")) factors[1].zero_point = PerLine(call, "b_zero_point", b, false);
  return Sums(call, "MatMul", factors);
}

// The real result is the product of the three, which broadcast to the first.
using Scaled = std::vector<Estimate>;

Scaled ScaledConv(Call& call, bool biased) {
  RequireAlike(call.Input(kBScale), call.Input(kBZero), "w_zero_point");
  return {ConvSums(call, biased), PerTensor(call, "x_scale"),
          PerFilter(call, "w_scale", call.Input("w").rank() - 1)};
}

Scaled ScaledMatMul(Call& call, bool /*biased*/) {
  RequireAlike(call.Input(kAScale), call.Input(kAZero), "a_zero_point");
  RequireAlike(call.Input(kBScale), call.Input(kBZero), "b_zero_point");
  const Estimate& a = call.Input(kA);
  const Estimate& b = call.Input(kB);
  // The product with a vector lacks that vector's dimension of 1.
  const auto scale = [&](const char* name, bool left) {
    Estimate lines = PerLine(call, name, left ? a : b, left);
    if (lines.rank() == 0 || (left ? b : a).rank() > 1) return lines;
    Shape shape = lines.shape();
    shape.erase(shape.end() - (left ? 1 : 2));
    return Reshaped(lines, shape);
  };
  return {MatMulSums(call, a, b), scale("a_scale", true), scale("b_scale", false)};
}

// One step of the output in units of the sums, and its zero point.
// Variant: the product of the scales and the multiplier are rounded to the scales' own type.
Steps OutputSteps(const Call& call, const Scaled& scaled) {
  const DType dtype = call.Input(kYScale).dtype;
  const auto step = [&](Slices in) {
    const Bounded product = RoundedTo(in[0] * in[1], dtype);
    const Bounded multiplier = RoundedTo(Quotient(product, in[2], Overflow::kOpens), dtype);
    return Quotient(Constant(call.arithmetic(), 1), multiplier, Overflow::kOpens);
  };
  return {Map(call.arithmetic(), {scaled[1], scaled[2], PerTensor(call, "y_scale")},
              DType::kFloat32, step),
          PerTensor(call, "y_zero_point")};
}

// The text names no rounding, so a tie may go either way.
Outputs QLinearConv(Call& call) {
  const Scaled scaled = ScaledConv(call, call.Has("B"));
  return {Requantised(call.arithmetic(), scaled[0], OutputSteps(call, scaled),
                      call.Input(kYZero).dtype)};
}

Outputs QLinearMatMul(Call& call) {
  const Scaled scaled = ScaledMatMul(call, false);
  const Narrowing rule{.dtype = call.Input(kYZero).dtype,
                       .unsigned_zero_infinity = Narrowing::Infinity::kOpen};
  return {Quantised(call.arithmetic(), scaled[0], OutputSteps(call, scaled), rule, kFloat32Format)};
}

// Bytes take their whole range, which no sum of fewer than 33,000 terms can overflow.
Domain FactorDomain(Call& call, size_t input) {
  if (!IsFloat(call.Input(input).dtype)) return kMovedData;
  return {.run = 0, .terms = call.Input(0).shape().back()};
}

std::optional<Tensor> IntegerData(Call& call, size_t input, Random& random) {
  if (input < kFirstZeroPoint) return std::nullopt;
  return ChooseZeroPoints(call.Input(input), &call.Input(input - kFirstZeroPoint), random);
}

Tensor ChooseOutputScale(Call& call, Scaled (*scaled)(Call&, bool), Random& random) {
  const Estimate& scale = call.Input(kYScale);
  for (size_t input = 0; input < kYScale; ++input) {
    if (!HasData(call.Input(input))) return ChooseScales(scale, 1, random);
  }
  const Estimate real =
      Map(call.arithmetic(), scaled(call, call.Has("B") && HasData(call.Input("B"))),
          DType::kFloat32, [](Slices in) { return in[0] * (in[1] * in[2]); });
  return ChooseScales(scale, real, RoomOf(call.Input(kYZero).dtype, &call.Input(kYZero)), random);
}

auto QLinearData(Scaled (*scaled)(Call&, bool)) {
  return [scaled](Call& call, size_t input, Random& random) -> std::optional<Tensor> {
    const Estimate& x = call.Input(input);
    if (input == kA || input == kB) return std::nullopt;
    // Large enough that the product of two is a normal float16.
    if (input == kAScale || input == kBScale) return ChooseScales(x, 0.05, random);
    if (input == kAZero || input == kBZero)
      return ChooseZeroPoints(x, &call.Input(input - 2), random);
    if (input == kYScale) return ChooseOutputScale(call, scaled, random);
    if (input == kYZero) return ChooseZeroPoints(x, nullptr, random);
    // The bias moves the output by up to 16 steps.
    const auto size = [&](size_t scale) { return TypicalSize(call.Input(scale)); };
    return ChooseBias(x, 16 * size(kYScale) / (size(kAScale) * size(kBScale)), random);
  };
}

// `name` starts the names of a scale and a zero point. The integer ops have only the second, and
// may leave it out.
void DrawParameters(Draft& draft, const std::string& name, const Shape& shape) {
  const bool scaled = draft.HasInput(name + "_scale");
  if (scaled) draft.Input(name + "_scale", shape);
  if (scaled || (name != "y" && draft.Chance(0.7))) draft.Input(name + "_zero_point", shape);
}

void DrawConv(Draft& draft) {
  const std::vector<Shape> shapes = DrawLike(draft, "Conv");
  draft.Input("x", shapes[0]);
  draft.Input("w", shapes[1]);
  if (shapes.size() > 2 && draft.HasInput("B")) draft.Input("B", shapes[2]);
  DrawParameters(draft, "x", {});
  DrawParameters(draft, "w", draft.Chance(0.5) ? Shape{shapes[1][0]} : Shape{});
  DrawParameters(draft, "y", {});
}

Shape DrawLines(Draft& draft, Shape shape, bool left) {
  if (shape.size() == 1 || draft.Chance(0.5)) return draft.Chance(0.2) ? Shape{1} : Shape{};
  if (shape.size() == 2 && draft.Chance(0.7)) return {shape[left ? 0 : 1]};
  shape.end()[left ? -1 : -2] = 1;
  return shape;
}

void DrawMatMul(Draft& draft) {
  const std::vector<Shape> shapes = DrawLike(draft, "MatMul");
  const bool capitals = draft.HasInput("A");
  draft.Input(capitals ? "A" : "a", shapes[0]);
  draft.Input(capitals ? "B" : "b", shapes[1]);
  DrawParameters(draft, "a", DrawLines(draft, shapes[0], true));
  DrawParameters(draft, "b", DrawLines(draft, shapes[1], false));
  DrawParameters(draft, "y", {});
}

}  // namespace

Ops QuantisedProductsOps() {
  const std::vector<TypeRule> bytes = {{"T1", kBytes}, {"T2", kBytes}, {"T3", kBytes}};
  std::vector<TypeRule> with_floats = bytes;
  with_floats.insert(with_floats.end(), {{"T1", kFloat8s, 21},
                                         {"T2", kFloat8s, 21},
                                         {"T3", kFloat8s, 21},
                                         {"TS", {DType::kFloat32}},
                                         {"TS", {DType::kFloat16, DType::kBFloat16}, 21}});
  std::vector<Attr> window = WindowAttrs();
  window.insert(window.end(), {Attr("group", 1), Attr("kernel_shape", AttrType::kIntList)});
  const Port x = Port("x", "T1").MinRank(3);
  const Port w = Port("w", "T2").MinRank(3);
  return {
      {.name = "ConvInteger",
       .versions = {10},
       .types = bytes,
       .inputs = {x, w, Port("x_zero_point", "T1").Optional(),
                  Port("w_zero_point", "T2").Optional()},
       .outputs = {{"y", "int32"}},
       .attrs = window,
       .draw = DrawConv,
       .domain = FactorDomain,
       .data = IntegerData,
       .formula = [](Call& call) -> Outputs { return {Compacted(ConvSums(call, false))}; }},
      {.name = "MatMulInteger",
       .versions = {10},
       .types = bytes,
       .inputs = {Port("A", "T1").MinRank(1), Port("B", "T2").MinRank(1),
                  Port("a_zero_point", "T1").Optional(), Port("b_zero_point", "T2").Optional()},
       .outputs = {{"Y", "int32"}},
       .draw = DrawMatMul,
       .domain = FactorDomain,
       .data = IntegerData,
       .formula = [](Call& call) -> Outputs {
         return {Compacted(MatMulSums(call, call.Input("A"), call.Input("B")))};
       }},
      {.name = "QLinearConv",
       .versions = {10},
       .types = bytes,
       .inputs = {x, Port("x_scale", "float32"), Port("x_zero_point", "T1"), w,
                  Port("w_scale", "float32"), Port("w_zero_point", "T2"),
                  Port("y_scale", "float32"), Port("y_zero_point", "T3"),
                  Port("B", "int32").Rank(1).Optional()},
       .outputs = {{"y", "T3"}},
       .attrs = window,
       .draw = DrawConv,
       .domain = FactorDomain,
       .data = QLinearData(ScaledConv),
       .formula = QLinearConv},
      {.name = "QLinearMatMul",
       .versions = {10, 21},
       .types = with_floats,
       .inputs = {Port("a", "T1").MinRank(1), Port("a_scale", "TS"), Port("a_zero_point", "T1"),
                  Port("b", "T2").MinRank(1), Port("b_scale", "TS"), Port("b_zero_point", "T2"),
                  Port("y_scale", "TS"), Port("y_zero_point", "T3")},
       .outputs = {{"y", "T3"}},
       .draw = DrawMatMul,
       .domain = FactorDomain,
       .data = QLinearData(ScaledMatMul),
       .formula = QLinearMatMul},
  };
}

}  // namespace oprig::reference
