// Arithmetic on tensors that broadcast against one another, which XNNPACK does by itself.
#include <cmath>

#include "bridges/sdk/layout.h"
#include "bridges/xnnpack/arguments.h"

namespace oprig::xnn {
namespace {

// Sum, Max and Min may have more than two inputs; the operator runs once for each further one.
template <typename Setup>
Runner Fold(const Site& site, const Operator& op, Setup setup) {
  const size_t count = site.node.inputs.size();
  SupportedIf(count > 1, "a single operand");
  SupportedIf(site.Output().shape.size() <= XNN_MAX_TENSOR_DIMS, "a rank above ",
              XNN_MAX_TENSOR_DIMS);
  return [=](sdk::Io& io) {
    Tensor a = site.Read(io, 0);
    for (size_t index = 1; index < count; ++index) {
      const Tensor& b = site.Read(io, index);
      const Tensor y = index + 1 == count
                           ? io.AddOutput()
                           : sdk::StageOutput(a.dtype(), BroadcastShape(a.shape(), b.shape()),
                                              site.Output().name);
      const std::vector<size_t> a_shape(a.shape().begin(), a.shape().end());
      const std::vector<size_t> b_shape(b.shape().begin(), b.shape().end());
      op.Run(setup, a_shape.size(), a_shape.data(), b_shape.size(), b_shape.data(), Data(a),
             Data(b), Data(y));
      a = y;
    }
  };
}

template <auto create, auto setup>
Runner Extremum(const Site& site) {
  return Fold(site, Operator(site.pool, create, kNoFlags), setup);
}

template <auto create, auto setup>
Runner Real(const Site& site) {
  return Fold(site, Operator(site.pool, create, Result<float>(site), kNoFlags), setup);
}

// Plain bytes have scales of 1 and zero points of 0, so this is their integer arithmetic too. It
// saturates where the result overflows, which ONNX leaves open.
template <auto create, auto setup, typename Byte>
Runner Bytes(const Site& site) {
  const Operator op(site.pool, create, StepsOf<Byte>(site.Input(0)), StepsOf<Byte>(site.Input(1)),
                    Result<Byte>(site), kNoFlags);
  return Fold(site, op, setup);
}

// Both ratios of an input's scale to the output's become multiples of 2^-20 times the leading bit
// of the larger one (xnn_init_qs8_add_minmax_scalar_params in src/params-init.c). Each is off by
// half of that, and multiplies up to 255 steps.
template <auto create, auto setup, typename Byte>
Runner ByteSum(const Site& site) {
  SupportedIf(site.node.inputs.size() == 2, "a quantised sum of other than two operands");
  Runner runner = Bytes<create, setup, Byte>(site);
  if (site.Output().quant) {
    const float larger =
        std::max(sdk::StepsOf(site.Input(0)).scale, sdk::StepsOf(site.Input(1)).scale);
    const int exponent = std::ilogb(larger / sdk::StepsOf(site.Output()).scale);
    DeclareError(std::ldexp(255.0, exponent - 20), site.numerics);
  }
  return runner;
}

}  // namespace

Lowerings BinaryLowerings() {
  // Sum runs its operator on partial results, which no bounds may touch.
  constexpr unsigned kSum = kFloatUnit | kClamps;
  constexpr unsigned kReal = kSum | kTakesBounds;
  constexpr unsigned kBytes = kQuantised | kTakesBounds;
  constexpr auto kAddS8 = ByteSum<xnn_create_add_nd_qs8, xnn_setup_add_nd_qs8, int8_t>;
  constexpr auto kAddU8 = ByteSum<xnn_create_add_nd_qu8, xnn_setup_add_nd_qu8, uint8_t>;
  return {
      {"Add", kF32, kReal, Real<xnn_create_add_nd_f32, xnn_setup_add_nd_f32>},
      {"Add", kF16, kReal, Real<xnn_create_add_nd_f16, xnn_setup_add_nd_f16>},
      {"Add", kS8, kBytes, kAddS8},
      {"Add", kU8, kBytes, kAddU8},
      {"Sum", kS8, kBytes, kAddS8},
      {"Sum", kU8, kBytes, kAddU8},
      {"Sum", kF32, kSum, Real<xnn_create_add_nd_f32, xnn_setup_add_nd_f32>},
      {"Sum", kF16, kSum | kNarrowSums, Real<xnn_create_add_nd_f16, xnn_setup_add_nd_f16>},
      {"Sub", kF32, kReal, Real<xnn_create_subtract_nd_f32, xnn_setup_subtract_nd_f32>},
      {"Sub", kS8, kBytes, ByteSum<xnn_create_subtract_nd_qs8, xnn_setup_subtract_nd_qs8, int8_t>},
      {"Sub", kU8, kBytes, ByteSum<xnn_create_subtract_nd_qu8, xnn_setup_subtract_nd_qu8, uint8_t>},
      {"Mul", kF32, kReal, Real<xnn_create_multiply_nd_f32, xnn_setup_multiply_nd_f32>},
      {"Mul", kF16, kReal, Real<xnn_create_multiply_nd_f16, xnn_setup_multiply_nd_f16>},
      {"Mul", kS8, kBytes, Bytes<xnn_create_multiply_nd_qs8, xnn_setup_multiply_nd_qs8, int8_t>},
      {"Mul", kU8, kBytes, Bytes<xnn_create_multiply_nd_qu8, xnn_setup_multiply_nd_qu8, uint8_t>},
      {"Div", kF32, kReal, Real<xnn_create_divide_nd_f32, xnn_setup_divide_nd_f32>},
      {"Max", kF32, kFloatUnit, Extremum<xnn_create_maximum_nd_f32, xnn_setup_maximum_nd_f32>},
      {"Min", kF32, kFloatUnit, Extremum<xnn_create_minimum_nd_f32, xnn_setup_minimum_nd_f32>},
  };
}

}  // namespace oprig::xnn
