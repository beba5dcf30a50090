// Arithmetic on tensors that broadcast against one another, which XNNPACK does by itself.
#include "bridges/sdk/layout.h"
#include "bridges/xnnpack/lowering.h"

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
  return Fold(site, Operator(site.pool, create, kNoMin<float>, kNoMax<float>, kNoFlags), setup);
}

// With scales of 1 and zero points of 0, a quantised operator does integer arithmetic. It
// saturates where the result overflows, which ONNX leaves open.
template <auto create, auto setup, typename Byte>
Runner Whole(const Site& site) {
  const Operator op(site.pool, create, /*A*/ 0, 1.0F, /*B*/ 0, 1.0F, /*C*/ 0, 1.0F, kNoMin<Byte>,
                    kNoMax<Byte>, kNoFlags);
  return Fold(site, op, setup);
}

}  // namespace

Lowerings BinaryLowerings() {
  constexpr unsigned kReal = kFloatUnit | kClamps;
  return {
      {"Add", kF32, kReal, Real<xnn_create_add_nd_f32, xnn_setup_add_nd_f32>},
      {"Add", kF16, kReal, Real<xnn_create_add_nd_f16, xnn_setup_add_nd_f16>},
      {"Add", kS8, kBitwise, Whole<xnn_create_add_nd_qs8, xnn_setup_add_nd_qs8, int8_t>},
      {"Add", kU8, kBitwise, Whole<xnn_create_add_nd_qu8, xnn_setup_add_nd_qu8, uint8_t>},
      {"Sum", kF32, kReal, Real<xnn_create_add_nd_f32, xnn_setup_add_nd_f32>},
      {"Sum", kF16, kReal | kNarrowSums, Real<xnn_create_add_nd_f16, xnn_setup_add_nd_f16>},
      {"Sub", kF32, kReal, Real<xnn_create_subtract_nd_f32, xnn_setup_subtract_nd_f32>},
      {"Sub", kS8, kBitwise, Whole<xnn_create_subtract_nd_qs8, xnn_setup_subtract_nd_qs8, int8_t>},
      {"Sub", kU8, kBitwise, Whole<xnn_create_subtract_nd_qu8, xnn_setup_subtract_nd_qu8, uint8_t>},
      {"Mul", kF32, kReal, Real<xnn_create_multiply_nd_f32, xnn_setup_multiply_nd_f32>},
      {"Mul", kF16, kReal, Real<xnn_create_multiply_nd_f16, xnn_setup_multiply_nd_f16>},
      {"Mul", kS8, kBitwise, Whole<xnn_create_multiply_nd_qs8, xnn_setup_multiply_nd_qs8, int8_t>},
      {"Mul", kU8, kBitwise, Whole<xnn_create_multiply_nd_qu8, xnn_setup_multiply_nd_qu8, uint8_t>},
      {"Div", kF32, kReal, Real<xnn_create_divide_nd_f32, xnn_setup_divide_nd_f32>},
      {"Max", kF32, kFloatUnit, Extremum<xnn_create_maximum_nd_f32, xnn_setup_maximum_nd_f32>},
      {"Min", kF32, kFloatUnit, Extremum<xnn_create_minimum_nd_f32, xnn_setup_minimum_nd_f32>},
  };
}

}  // namespace oprig::xnn
