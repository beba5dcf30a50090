// QuantizeLinear, DequantizeLinear and DynamicQuantizeLinear.
#include <algorithm>

#include "core/elements.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/reductions.h"
#include "reference/moves.h"
#include "reference/quantisation.h"
#include "reference/slices.h"
#include "reference/step_choice.h"

namespace oprig::reference {
namespace {

constexpr TypeSet kFloat32 = {DType::kFloat32};
constexpr TypeSet kInt32 = {DType::kInt32};
constexpr TypeSet kHalves = {DType::kFloat16, DType::kBFloat16};
constexpr TypeSet kShorts = {DType::kInt16, DType::kUInt16};

// An attribute that names a type, or none by 0.
Attr OptionalType(std::string_view name) {
  Attr attr(name, 0);
  attr.type = AttrType::kDType;
  return attr;
}

std::optional<DType> StatedType(const Call& call, std::string_view name) {
  if (!call.Has(name) || call.Int(name) == 0) return std::nullopt;
  return call.Type(name);
}

Estimate Zero(DType dtype) { return Exactly(FromDoubles(dtype, {}, std::array{0.0})); }

// The second and third inputs of either op, made to broadcast to x.
Steps ReadSteps(Call& call, const char* scale_name, const char* zero_name, DType stored) {
  const Shape& shape = call.Input("x").shape();
  const Estimate& scale = call.Input(scale_name);
  const Estimate zero = call.Has(zero_name) ? call.Input(zero_name) : Zero(stored);
  if (call.Has(zero_name)) RequireAlike(scale, zero, zero_name);
  const int64_t block = call.Has("block_size") ? call.Int("block_size") : 0;
  Require(block >= 0, "'block_size' cannot be negative");
  if (block > 0 && IsPerTensor(scale) && (shape.size() != 1 || scale.rank() != 1))
    call.LeaveOpen("'block_size' is only for a scale of x's rank");
  if (IsPerTensor(scale)) return {Reshaped(scale, {}), Reshaped(zero, {})};
  Require(call.Has("axis"), "before opset 13 '", scale_name, "' must be a scalar");
  const int64_t axis = call.Axis("axis", std::ssize(shape));
  const Shape spread = Quantisation{.axis = axis, .block_size = block}.ScaleShape(shape);
  const Shape wanted = block > 0 ? spread : Shape{shape[axis]};
  Require(scale.shape() == wanted, "'", scale_name, "' must be a scalar or have shape ",
          ToString(wanted), " for this 'axis' and 'block_size', but has ", ToString(scale.shape()));
  const auto along = [&](const Estimate& p) {
    return p.rank() == 0 ? p : Spread(Reshaped(p, spread), shape, axis, block);
  };
  return {along(scale), along(zero)};
}

DType StoredType(const Call& call) {
  const std::optional<DType> stated = StatedType(call, "output_dtype");
  if (!call.Has("y_zero_point")) {
    const TypeSet stored = kBytes | kShorts | kFloat8s | kInt4s | kFloat4 | kInt2s;
    Require(!stated || stored.Has(*stated), "'output_dtype' must be one of ", Join(stored.List()));
    return stated.value_or(DType::kUInt8);
  }
  const DType dtype = call.Input("y_zero_point").dtype;
  Require(!stated || stated == dtype, "'output_dtype' must be the type of 'y_zero_point', ", dtype);
  return dtype;
}

// An int32 or e8m0 scale cannot hold a quotient that is to be rounded, so float32 stands in.
const FloatFormat& Precision(Call& call) {
  const DType of_scale = call.Input("y_scale").dtype;
  const DType dtype = StatedType(call, "precision").value_or(of_scale);
  if (kFloats.Has(dtype)) return FormatOf(dtype);
  if (dtype != of_scale) call.LeaveOpen(Cat("a division in ", dtype, " is not defined"));
  return kFloat32Format;
}

// The text refers to tables that only Cast has. Before opset 24 those make NaN of Inf in the FNUZ
// types, where the formula here saturates.
Outputs QuantizeLinear(Call& call) {
  Narrowing rule{.dtype = StoredType(call),
                 .saturate = !call.Has("saturate") || call.Flag("saturate")};
  if (call.version() < 24) rule.unsigned_zero_infinity = Narrowing::Infinity::kOpen;
  return {Quantised(call.arithmetic(), call.Input("x"),
                    ReadSteps(call, "y_scale", "y_zero_point", rule.dtype), rule, Precision(call))};
}

DType RealType(const Call& call) {
  const DType dtype = StatedType(call, "output_dtype").value_or(call.Input("x_scale").dtype);
  Require((kFloat32 | kHalves).Has(dtype),
          "'output_dtype' must be float32, float16 or bfloat16, but comes to ", dtype);
  return dtype;
}

// The multiplication has the output's precision, so its factors may be rounded to that.
Outputs DequantizeLinear(Call& call) {
  const Estimate& x = call.Input("x");
  const DType dtype = RealType(call);
  const Steps steps = ReadSteps(call, "x_scale", "x_zero_point", x.dtype);
  return {Map(call.arithmetic(), {x, steps.scale, steps.zero_point}, dtype, [&](Slices in) {
    Bounded y = RoundedTo(in[0] - in[2], dtype) * RoundedTo(in[1], dtype);
    if (x.dtype != DType::kInt32) return y;
    return OpenWhere(
        y, in[2], [](double zero) { return zero != 0; }, "int32 is supposed to have no zero point");
  })};
}

// With no range the formula divides 0 by 0, and runtimes put a scale of their own in its place.
Outputs DynamicQuantizeLinear(Call& call) {
  const Arithmetic& arithmetic = call.arithmetic();
  const Estimate& x = call.Input("x");
  const RowOutput number{DType::kFloat32, true};
  const std::vector<Estimate> found =
      MapRows(arithmetic, {Reshaped(x, {1, x.size()})}, 1, {number, number}, [](Slices in) {
        const Bounded below = -Min(Min(in[0]), 0);
        const Bounded range = Settled(Max(Max(in[0]), 0) + below);
        const auto useless = [](double v) { return !(v >= 255 * 0x1p-126 && v < kInf); };
        return std::vector{
            OpenWhere(range / 255, range, useless, "the data's range gives no normal scale"),
            below};
      });
  const Estimate scale = Reshaped(found[0], {});
  const auto quantised = [&](const Estimate& real, const Estimate& zero) {
    return Quantised(arithmetic, real, {scale, zero}, {DType::kUInt8}, kFloat32Format);
  };
  const Estimate zero_point = quantised(Reshaped(found[1], {}), Zero(DType::kUInt8));
  return {quantised(x, zero_point), scale, zero_point};
}

Room RoomOfResult(const Call& call) {
  return RoomOf(StoredType(call), call.Has("y_zero_point") ? &call.Input("y_zero_point") : nullptr);
}

// A scale that is drawn follows x. Whole numbers over four times the room then get a scale near 4,
// which makes ties of a quarter of them. They stop where float16 no longer holds them all.
Domain QuantizeDomain(Call& call, size_t) {
  const Room room = RoomOfResult(call);
  const Estimate& scale = call.Input("y_scale");
  const double steps = std::max(room.below, room.above);
  const double step = HasData(scale) ? TypicalSize(scale) : 8 / steps;
  const double whole = std::clamp(steps * (HasData(scale) ? step : 4), 4.0, 0x1p30);
  Domain domain{.low = -room.below * step, .high = room.above * step, .run = 0, .factors = 0};
  if (IsFloat(StoredType(call))) {
    // A third of the data is among the result's subnormals.
    domain.run = 1;
    domain.small = 2 * FormatOf(StoredType(call)).min_normal / steps;
    domain.large = 1;
  }
  domain.spare_bits = 30 - std::ilogb(whole);
  domain.exact_max = static_cast<int64_t>(std::min(whole, 2048.0));
  domain.exact_partner = 0;
  return domain;
}

std::optional<Tensor> QuantizeData(Call& call, size_t input, Random& random) {
  if (input == 0) return std::nullopt;
  if (input == 2) return ChooseZeroPoints(call.Input(input), nullptr, random);
  return ChooseScales(call.Input(input), call.Input("x"), RoomOfResult(call), random);
}

Domain DequantizeDomain(Call& call, size_t) {
  Domain domain = kMovedData;
  // Within what float16 holds.
  if (call.Input("x").dtype == DType::kInt32 && RealType(call) == DType::kFloat16)
    domain.spare_bits = 16;
  return domain;
}

std::optional<Tensor> DequantizeData(Call& call, size_t input, Random& random) {
  if (input == 0) return std::nullopt;
  if (input == 2) return ChooseZeroPoints(call.Input(input), &call.Input("x"), random);
  return ChooseScales(call.Input(input), 0.03, random);
}

// Draws x and the scale, and returns the scale's shape.
Shape DrawGranularity(Draft& draft, std::string_view scale_name) {
  const Shape shape = draft.Dims(0, 4);
  const int64_t rank = std::ssize(shape);
  Shape scales = draft.Chance(0.2) ? Shape{1} : Shape{};
  if (draft.HasAttr("axis") && rank > 0 && draft.Chance(0.7)) {
    const int64_t axis = draft.Between(0, rank - 1);
    if (axis != 1 || draft.Chance(0.5)) draft.Set("axis", draft.EitherSign(axis, rank));
    scales = {shape[axis]};
    if (draft.HasAttr("block_size") && draft.Chance(0.5)) {
      const int64_t block = draft.Length();
      draft.Set("block_size", block);
      scales = Quantisation{.axis = axis, .block_size = block}.ScaleShape(shape);
    }
  }
  draft.Input("x", shape);
  draft.Input(scale_name, scales);
  return scales;
}

void DrawQuantize(Draft& draft) {
  const Shape scales = DrawGranularity(draft, "y_scale");
  const bool zero_point = draft.Chance(0.7);
  if (zero_point) draft.Input("y_zero_point", scales);
  if (draft.HasAttr("output_dtype") && draft.Chance(zero_point ? 0.3 : 0.8)) {
    draft.Set("output_dtype", static_cast<int64_t>(draft.Type("T3")));
  }
  draft.MaybeFlag("saturate");
  draft.Maybe("precision", static_cast<int64_t>(
                               draft.Pick({DType::kFloat32, DType::kFloat16, DType::kBFloat16})));
}

void DrawDequantize(Draft& draft) {
  const Shape scales = DrawGranularity(draft, "x_scale");
  if (draft.Chance(0.7)) draft.Input("x_zero_point", scales);
  if (!draft.HasAttr("output_dtype")) return;
  const auto output = static_cast<int64_t>(draft.Type("T3"));
  if (draft.Type("T2") == DType::kFloat8E8M0) draft.Set("output_dtype", output);
  draft.Maybe("output_dtype", output);
}

// `rules`, and the stored types for `variable`.
std::vector<TypeRule> WithStored(std::string_view variable, std::vector<TypeRule> rules) {
  rules.insert(rules.end(), {{variable, kBytes},
                             {variable, kFloat8s, 19},
                             {variable, kShorts | kInt4s, 21},
                             {variable, kFloat4, 23},
                             {variable, kInt2s, 25}});
  return rules;
}

}  // namespace

Ops LinearQuantisationOps() {
  const std::vector<int> versions = {10, 13, 19, 21, 23, 24, 25};
  const Attr axis = Attr("axis", 1).Since(13);
  const Attr block_size = Attr("block_size", 0).Since(21);
  return {
      {.name = "QuantizeLinear",
       .versions = versions,
       .types = WithStored("T3", {{"T1", kFloat32 | kInt32},
                                  {"T1", kHalves, 19},
                                  {"T2", kFloat32 | kHalves | kInt32, 23},
                                  {"T2", kE8M0, 24}}),
       .inputs = {{"x", "T1"},
                  Port("y_scale", "float32").Until(19),
                  Port("y_scale", "T1").Since(19).Until(23),
                  Port("y_scale", "T2").Since(23),
                  Port("y_zero_point", "T3").Optional()},
       .outputs = {{"y", "T3"}},
       .attrs = {axis, block_size, Attr::Flag("saturate", true).Since(19),
                 OptionalType("output_dtype").Since(21), OptionalType("precision").Since(23)},
       .draw = DrawQuantize,
       .domain = QuantizeDomain,
       .data = QuantizeData,
       .formula = QuantizeLinear},
      {.name = "DequantizeLinear",
       .versions = versions,
       .types = WithStored("T1", {{"T1", kInt32},
                                  {"T2", kFloat32},
                                  {"T2", kHalves, 19},
                                  {"T2", kE8M0, 24},
                                  {"T3", kFloat32 | kHalves, 23}}),
       .inputs = {{"x", "T1"}, {"x_scale", "T2"}, Port("x_zero_point", "T1").Optional()},
       .outputs = {Port("y", "T2").Until(23), Port("y", "T3").Since(23)},
       .attrs = {axis, block_size, OptionalType("output_dtype").Since(23)},
       .draw = DrawDequantize,
       .domain = DequantizeDomain,
       .data = DequantizeData,
       .formula = DequantizeLinear},
      {.name = "DynamicQuantizeLinear",
       .versions = {11},
       .inputs = {{"x", "float32"}},
       .outputs = {{"y", "uint8"}, {"y_scale", "float32"}, {"y_zero_point", "uint8"}},
       .draw =
           [](Draft& draft) {
             draft.Input("x", draft.Dims(0, 4));
             draft.Outputs(3);
           },
       .domain =
           [](Call& call, size_t) {
             return Domain{.low = -1.5,
                           .run = 0,
                           .terms = call.Input("x").size(),
                           .exact_max = 1000,
                           .exact_partner = 0};
           },
       .formula = DynamicQuantizeLinear},
  };
}

}  // namespace oprig::reference
