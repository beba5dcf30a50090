// MatMul and Gemm, on the matmul and inner product primitives.
#include "bridges/onednn/ops/families.h"

namespace oprig::onednn {
namespace {

// Constant weights are packed as oneDNN likes them; a framework passes others as they are.
Desc WeightsFormat(const Lowering& op, const Operand& b) {
  return op.InputValue(1).constant ? AnyFormat(b.desc) : b.desc;
}

void Multiply(const Lowering& op, const Operand& a, const Operand& b,
              const std::optional<Operand>& bias, const Operand& y,
              const Owned<dnnl_primitive_attr>& attributes = NewAttributes()) {
  Arguments inputs = {{DNNL_ARG_SRC, a}, {DNNL_ARG_WEIGHTS, b}};
  if (bias) inputs.push_back({DNNL_ARG_BIAS, *bias});
  const Desc weights = WeightsFormat(op, b);
  const auto operation =
      Operation(dnnl_matmul_desc_init, &a.desc, &weights, bias ? &bias->desc : nullptr, &y.desc);
  op.plan.Append(op.plan.Choose(operation, attributes), inputs, {{DNNL_ARG_DST, y}});
}

void MatMul(const Lowering& op) {
  Shape a = op.InputValue(0).shape;
  Shape b = op.InputValue(1).shape;
  Shape y = op.OutputValue().shape;
  if (b.size() == 1) {
    b.push_back(1);
    y.push_back(1);
  }
  if (a.size() == 1) y.insert(y.end() - 1, 1);
  Multiply(op, op.Input(0).Reshaped(PadRank(a, y.size())),
           op.Input(1).Reshaped(PadRank(b, y.size())), std::nullopt, op.Output().Reshaped(y));
}

void FullyConnected(const Lowering& op) {
  const Operand a = op.Input(0);
  const Operand b = op.Input(1);
  const Operand y = op.Output();
  Arguments inputs = {{DNNL_ARG_SRC, a}, {DNNL_ARG_WEIGHTS, b}};
  const bool biased = op.node.HasInput(2);
  if (biased) inputs.push_back({DNNL_ARG_BIAS, op.Input(2).Reshaped({y.shape()[1]})});
  const Desc weights = WeightsFormat(op, b);
  const auto operation =
      Operation(dnnl_inner_product_forward_desc_init, dnnl_forward_inference, &a.desc, &weights,
                biased ? &inputs.back().operand.desc : nullptr, &y.desc);
  op.plan.Append(op.plan.Choose(operation), inputs, {{DNNL_ARG_DST, y}});
}

Operand Matrix(const Lowering& op, size_t index, const char* flag) {
  if (op.Int(flag) == 0) return op.Input(index);
  return op.Input(index, PermutedView(op.InputValue(index).shape, {1, 0}));
}

// The output scale applies to a bias too, so a scaled Gemm adds to a copy of C with a sum post-op.
void ScaledGemm(const Lowering& op) {
  const Operand y = op.Output();
  const auto attributes = NewAttributes();
  const float alpha = op.Float("alpha");
  Check(dnnl_primitive_attr_set_output_scales(attributes.get(), 1, 0, &alpha));
  if (op.node.HasInput(2)) {
    op.plan.Reorder(op.Parameter(2, y.dtype(), y.shape()), y);
    const auto post_ops = Create(dnnl_post_ops_create);
    Check(dnnl_post_ops_append_sum(post_ops.get(), op.Float("beta")));
    Check(dnnl_primitive_attr_set_post_ops(attributes.get(), post_ops.get()));
  }
  Multiply(op, Matrix(op, 0, "transA"), Matrix(op, 1, "transB"), std::nullopt, y, attributes);
}

void Gemm(const Lowering& op) {
  const bool biased = op.node.HasInput(2);
  if (op.Float("alpha") != 1 || (biased && op.Float("beta") != 1)) return ScaledGemm(op);
  const Shape row = {1, op.OutputValue().shape[1]};
  const Shape c = biased ? PadRank(op.InputValue(2).shape, 2) : row;
  if (op.Int("transA") == 0 && op.Int("transB") != 0 && c == row) return FullyConnected(op);
  std::optional<Operand> bias;
  if (biased) bias = op.Input(2).Reshaped(c);
  Multiply(op, Matrix(op, 0, "transA"), Matrix(op, 1, "transB"), bias, op.Output());
}

}  // namespace

Lowerings MatrixProductOps() { return {{"MatMul", MatMul}, {"Gemm", Gemm}}; }

}  // namespace oprig::onednn
