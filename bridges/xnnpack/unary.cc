// Functions of one tensor, element by element, with or without parameters.
#include <algorithm>
#include <cmath>

#include "bridges/xnnpack/arguments.h"
#include "bridges/xnnpack/folding.h"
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

// On bytes, these activations are tables of 256 entries that XNNPACK fills in float32.
template <auto create, auto setup, typename Byte>
Runner Squashing(const Site& site) {
  const bool sigmoid = site.node.op == "Sigmoid";
  const int lowest = std::is_signed_v<Byte> ? -128 : 0;
  const sdk::Steps fixed =
      sigmoid ? sdk::Steps{0x1p-8F, lowest} : sdk::Steps{0x1p-7F, lowest + 128};
  SupportedIf(sdk::StepsOf(site.Output()) == fixed, "a result other than 256 steps from ",
              sigmoid ? 0 : -1, " to 1");
  return Unary(site, create, setup, InputToResult<Byte>(site));
}

template <auto create, auto setup, typename T = float>
Runner LeakyRelu(const Site& site) {
  const float alpha = site.node.Resolved<float>("alpha");
  if constexpr (std::is_integral_v<T>) {
    SupportedIf(alpha > 0 && alpha <= 1 && std::isnormal(alpha), "an alpha outside (0, 1]");
    return Unary(site, create, setup, alpha, InputToResult<T>(site));
  } else {
    SupportedIf(std::isfinite(FormatOf(site.Input(0).dtype).Round(alpha)), "an alpha out of range");
    return Unary(site, create, setup, alpha);
  }
}

Runner Elu(const Site& site) {
  const float alpha = site.node.Resolved<float>("alpha");
  SupportedIf(alpha > 0 && std::isnormal(alpha), "an alpha that is not a positive normal number");
  if (site.Input(0).dtype == kF32)
    return Unary(site, xnn_create_elu_nc_f32, xnn_setup_elu_nc_f32, alpha);
  return Unary(site, xnn_create_elu_nc_qs8, xnn_setup_elu_nc_qs8, alpha,
               InputToResult<int8_t>(site));
}

// Relu and Clip. `Bound` is the type in which the operator takes its bounds.
template <auto create, auto setup, typename Bound>
Runner Clamp(const Site& site) {
  site.RefuseRequantising();
  if (site.node.op == "Relu") return Unary(site, create, setup, Clamping<Bound>(site, {.low = 0}));
  const auto op = FromWeights(site, [=](const sdk::Io& io) {
    const auto bound = [&](size_t index, double none) {
      if (!site.node.HasInput(index)) return none;
      const sdk::Steps steps = sdk::StepsOf(site.Input(index));
      return steps.scale * (ToDoubles(site.Read(io, index)).at(0) - steps.zero_point);
    };
    return CreateUnary(site, create, Clamping<Bound>(site, {bound(1, -kInf), bound(2, kInf)}));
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

template <auto create, auto setup, typename Byte>
Runner Quantise(const Site& site) {
  const auto [zero_point, scale, low, high] = Result<Byte>(site);
  return Unary(site, create, setup, scale, zero_point, low, high);
}

template <auto create, auto setup, typename Byte>
Runner Dequantise(const Site& site) {
  const auto [zero_point, scale] = StepsOf<Byte>(site.Input(0));
  return Unary(site, create, setup, scale, zero_point);
}

}  // namespace

Runner Convert(const Site& site) {
  if (site.Output().dtype == kS8)
    return Quantise<xnn_create_convert_nc_f32_qs8, xnn_setup_convert_nc_f32_qs8, int8_t>(site);
  if (site.Output().dtype == kU8)
    return Quantise<xnn_create_convert_nc_f32_qu8, xnn_setup_convert_nc_f32_qu8, uint8_t>(site);
  if (site.Input(0).dtype == kS8)
    return Dequantise<xnn_create_convert_nc_qs8_f32, xnn_setup_convert_nc_qs8_f32, int8_t>(site);
  SupportedIf(site.Input(0).dtype == kU8, "no conversion from ", site.Input(0).dtype, " to ",
              site.Output().dtype);
  return Dequantise<xnn_create_convert_nc_qu8_f32, xnn_setup_convert_nc_qu8_f32, uint8_t>(site);
}

Lowerings UnaryLowerings() {
  constexpr unsigned kTable = kQuantised | kTakesBounds;
  constexpr auto kClampF32 = Clamp<xnn_create_clamp_nc_f32, xnn_setup_clamp_nc_f32, float>;
  constexpr auto kClampF16 = Clamp<xnn_create_clamp_nc_f16, xnn_setup_clamp_nc_f16, float>;
  constexpr auto kClampS8 = Clamp<xnn_create_clamp_nc_s8, xnn_setup_clamp_nc_s8, int8_t>;
  constexpr auto kClampU8 = Clamp<xnn_create_clamp_nc_u8, xnn_setup_clamp_nc_u8, uint8_t>;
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
      {"Sigmoid", kS8, kTable,
       Squashing<xnn_create_sigmoid_nc_qs8, xnn_setup_sigmoid_nc_qs8, int8_t>},
      {"Sigmoid", kU8, kTable,
       Squashing<xnn_create_sigmoid_nc_qu8, xnn_setup_sigmoid_nc_qu8, uint8_t>},
      {"Tanh", kS8, kTable, Squashing<xnn_create_tanh_nc_qs8, xnn_setup_tanh_nc_qs8, int8_t>},
      {"Tanh", kU8, kTable, Squashing<xnn_create_tanh_nc_qu8, xnn_setup_tanh_nc_qu8, uint8_t>},
      {"HardSwish", kF32, kFloatUnit,
       Plain<xnn_create_hardswish_nc_f32, xnn_setup_hardswish_nc_f32>},
      {"HardSwish", kF16, kFloatUnit | kNarrowSteps,
       Plain<xnn_create_hardswish_nc_f16, xnn_setup_hardswish_nc_f16>},
      {"Elu", kF32, kFloatUnit, Elu},
      {"Elu", kS8, kTable, Elu},
      {"LeakyRelu", kF32, kFloatUnit,
       LeakyRelu<xnn_create_leaky_relu_nc_f32, xnn_setup_leaky_relu_nc_f32>},
      // Its alpha is rounded to float16 (src/operators/unary-elementwise-nc.c).
      {"LeakyRelu", kF16, kFloatUnit | kNarrowSteps,
       LeakyRelu<xnn_create_leaky_relu_nc_f16, xnn_setup_leaky_relu_nc_f16>},
      {"LeakyRelu", kU8, kTable,
       LeakyRelu<xnn_create_leaky_relu_nc_qu8, xnn_setup_leaky_relu_nc_qu8, uint8_t>},
      {"PRelu", kF32, kFloatUnit, PRelu<xnn_create_prelu_nc_f32, xnn_setup_prelu_nc_f32>},
      {"PRelu", kF16, kFloatUnit, PRelu<xnn_create_prelu_nc_f16, xnn_setup_prelu_nc_f16>},
      {"Pow", kF32, kFloatUnit, Square},
      {"Relu", kF32, kFloatUnit, kClampF32},
      {"Relu", kF16, kFloatUnit, kClampF16},
      {"Relu", kS8, kQuantised, kClampS8},
      {"Relu", kU8, kQuantised, kClampU8},
      {"Clip", kF32, kFloatUnit, kClampF32},
      {"Clip", kF16, kFloatUnit, kClampF16},
      {"Clip", kS8, kQuantised, kClampS8},
      {"Clip", kU8, kQuantised, kClampU8},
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
