// Functions of one tensor, element by element, with or without parameters.
#include <algorithm>
#include <cmath>

#include "bridges/xnnpack/folding.h"
#include "bridges/xnnpack/lowering.h"
#include "core/elements.h"

namespace oprig::xnn {
namespace {

// XNNPACK takes dense rows as one long vector, so each element can be a row of one channel.
template <typename Create, typename... Parameters>
Operator CreateUnary(const Site& site, Create create, Parameters... parameters) {
  return Operator(site.pool, create, 1, 1, 1, parameters..., kNoFlags);
}

template <typename Setup>
void RunUnary(const Site& site, sdk::Io& io, const Operator& op, Setup setup) {
  const Tensor& x = site.Read(io, 0);
  op.Run(setup, x.size(), Data(x), Data(io.AddOutput()));
}

template <typename Create, typename Setup, typename... Parameters>
Runner Unary(const Site& site, Create create, Setup setup, Parameters... parameters) {
  const Operator op = CreateUnary(site, create, parameters...);
  return [=](sdk::Io& io) { RunUnary(site, io, op, setup); };
}

template <auto create, auto setup>
Runner Plain(const Site& site) {
  return Unary(site, create, setup);
}

template <auto create, auto setup>
Runner LeakyRelu(const Site& site) {
  const float alpha = site.node.Resolved<float>("alpha");
  SupportedIf(std::isfinite(FormatOf(site.Input(0).dtype).Round(alpha)), "an alpha out of range");
  return Unary(site, create, setup, alpha);
}

Runner Elu(const Site& site) {
  const float alpha = site.node.Resolved<float>("alpha");
  SupportedIf(alpha > 0 && std::isnormal(alpha), "an alpha that is not a positive normal number");
  return Unary(site, xnn_create_elu_nc_f32, xnn_setup_elu_nc_f32, alpha);
}

// Relu and Clip. `Bound` is the type in which the operator takes its bounds.
template <auto create, auto setup, typename Bound>
Runner Clamp(const Site& site) {
  if (site.node.op == "Relu") return Unary(site, create, setup, Bound{0}, kNoMax<Bound>);
  const auto op = FromWeights(site, [=](const sdk::Io& io) {
    const auto bound = [&](size_t index, Bound none) {
      if (!site.node.HasInput(index)) return none;
      return static_cast<Bound>(ToDoubles(site.Read(io, index)).at(0));
    };
    const Bound low = bound(1, kNoMin<Bound>);
    const Bound high = bound(2, kNoMax<Bound>);
    SupportedIf(low < high, "a min that is not below the max");
    return CreateUnary(site, create, low, high);
  });
  return [=](sdk::Io& io) { RunUnary(site, io, op(io), setup); };
}

Runner Square(const Site& site) {
  const std::optional<Tensor>& y = site.Input(1).constant;
  SupportedIf(y && ToDoubles(*y) == std::vector{2.0}, "an exponent other than the constant 2");
  return Unary(site, xnn_create_square_nc_f32, xnn_setup_square_nc_f32);
}

// The axes along which the slope varies become the channels.
template <auto create, auto setup>
Runner PRelu(const Site& site) {
  const Value& x = site.Input(0);
  const Shape slope = PadRank(site.Input(1).shape, x.shape.size());
  Ints axes;
  for (int64_t axis = 0; axis < std::ssize(slope); ++axis) {
    if (slope[axis] != 1) axes.push_back(axis);
  }
  const Folding f = Folding::Innermost(x.shape, axes);
  SupportedIf(f.width() > 0, "an empty slope");
  const auto op = FromWeights(site, [=](const sdk::Io& io) {
    return Operator(site.pool, create, f.width(), f.width(), f.width(), Data(site.Read(io, 1)),
                    kNoFlags);
  });
  return [=](sdk::Io& io) {
    const Tensor input = f.StageInput(io, site.Input(0));
    const Tensor output = f.StageOutput(site.Output());
    op(io).Run(setup, f.batch(), Data(input), Data(output));
    f.Unstage(output, io);
  };
}

// Bytes are dequantised with a scale of 1. Quantising is no Cast: it rounds, where Cast truncates.
template <DType to, auto create, auto setup, auto... scale_and_zero_point>
Runner Cast(const Site& site) {
  SupportedIf(site.Output().dtype == to, "no conversion from ", site.Input(0).dtype, " to ",
              site.Output().dtype);
  return Unary(site, create, setup, scale_and_zero_point...);
}

}  // namespace

Lowerings UnaryLowerings() {
  constexpr auto kClampF32 = Clamp<xnn_create_clamp_nc_f32, xnn_setup_clamp_nc_f32, float>;
  constexpr auto kClampF16 = Clamp<xnn_create_clamp_nc_f16, xnn_setup_clamp_nc_f16, float>;
  constexpr auto kClampS8 = Clamp<xnn_create_clamp_nc_s8, xnn_setup_clamp_nc_s8, int8_t>;
  return {
      {"Abs", kF32, kBitwise, Plain<xnn_create_abs_nc_f32, xnn_setup_abs_nc_f32>},
      {"Neg", kF32, kBitwise, Plain<xnn_create_negate_nc_f32, xnn_setup_negate_nc_f32>},
      {"Ceil", kF32, kFloatUnit, Plain<xnn_create_ceiling_nc_f32, xnn_setup_ceiling_nc_f32>},
      {"Floor", kF32, kFloatUnit, Plain<xnn_create_floor_nc_f32, xnn_setup_floor_nc_f32>},
      {"Round", kF32, kFloatUnit,
       Plain<xnn_create_bankers_rounding_nc_f32, xnn_setup_bankers_rounding_nc_f32>},
      {"Sqrt", kF32, kFloatUnit,
       Plain<xnn_create_square_root_nc_f32, xnn_setup_square_root_nc_f32>},
      {"Sigmoid", kF32, kFloatUnit, Plain<xnn_create_sigmoid_nc_f32, xnn_setup_sigmoid_nc_f32>},
      {"HardSwish", kF32, kFloatUnit,
       Plain<xnn_create_hardswish_nc_f32, xnn_setup_hardswish_nc_f32>},
      {"HardSwish", kF16, kFloatUnit | kNarrowSteps,
       Plain<xnn_create_hardswish_nc_f16, xnn_setup_hardswish_nc_f16>},
      {"Elu", kF32, kFloatUnit, Elu},
      {"LeakyRelu", kF32, kFloatUnit,
       LeakyRelu<xnn_create_leaky_relu_nc_f32, xnn_setup_leaky_relu_nc_f32>},
      // Its alpha is rounded to float16 (src/operators/unary-elementwise-nc.c).
      {"LeakyRelu", kF16, kFloatUnit | kNarrowSteps,
       LeakyRelu<xnn_create_leaky_relu_nc_f16, xnn_setup_leaky_relu_nc_f16>},
      {"PRelu", kF32, kFloatUnit, PRelu<xnn_create_prelu_nc_f32, xnn_setup_prelu_nc_f32>},
      {"PRelu", kF16, kFloatUnit, PRelu<xnn_create_prelu_nc_f16, xnn_setup_prelu_nc_f16>},
      {"Pow", kF32, kFloatUnit, Square},
      {"Relu", kF32, kFloatUnit, kClampF32},
      {"Relu", kF16, kFloatUnit, kClampF16},
      {"Relu", kS8, kBitwise, kClampS8},
      {"Clip", kF32, kFloatUnit, kClampF32},
      {"Clip", kF16, kFloatUnit, kClampF16},
      {"Clip", kS8, kBitwise, kClampS8},
      {"Clip", kU8, kBitwise, Clamp<xnn_create_clamp_nc_u8, xnn_setup_clamp_nc_u8, uint8_t>},
      {"Cast", kF32, kBitwise,
       Cast<kF16, xnn_create_convert_nc_f32_f16, xnn_setup_convert_nc_f32_f16>},
      {"Cast", kF16, kBitwise,
       Cast<kF32, xnn_create_convert_nc_f16_f32, xnn_setup_convert_nc_f16_f32>},
      {"Cast", kS8, kBitwise,
       Cast<kF32, xnn_create_convert_nc_qs8_f32, xnn_setup_convert_nc_qs8_f32, 1, 0>},
      {"Cast", kU8, kBitwise,
       Cast<kF32, xnn_create_convert_nc_qu8_f32, xnn_setup_convert_nc_qu8_f32, 1, 0>},
  };
}

}  // namespace oprig::xnn
