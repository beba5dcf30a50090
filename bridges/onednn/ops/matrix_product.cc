// MatMul and Gemm, on the matmul and inner product primitives.
#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/fusion.h"

namespace oprig::onednn {
namespace {

// Constant weights are packed as oneDNN likes them; a framework passes others as they are.
Desc WeightsFormat(const Lowering& op, const Operand& b) {
  return op.InputValue(1).constant ? AnyFormat(b.desc) : b.desc;
}

// Only matmul has zero points. `b` of an inner product is [columns, depth].
void Multiply(const Lowering& op, bool inner_product, const Operand& a, const Operand& b,
              const std::optional<Operand>& bias, Fusion& fusion) {
  const Operand y = fusion.FuseFollowers();
  const bool gemm = op.node.op == "Gemm";
  const int64_t rank = std::ssize(op.InputValue(1).shape);
  std::optional<int64_t> columns;
  if (rank > 1) columns = gemm && op.Int("transB") != 0 ? 0 : rank - 1;
  fusion.ScaleProduct(columns, y.desc.ndims - 1, gemm ? op.Float("alpha") : 1);

  Arguments inputs = {{DNNL_ARG_SRC, a}, {DNNL_ARG_WEIGHTS, b}};
  if (bias) inputs.push_back({DNNL_ARG_BIAS, *bias});
  const Desc weights = WeightsFormat(op, b);
  const Desc* added = bias ? &bias->desc : nullptr;
  if (inner_product) {
    fusion.Append(Operation(dnnl_inner_product_forward_desc_init, dnnl_forward_inference, &a.desc,
                            &weights, added, &y.desc),
                  inputs);
  } else {
    fusion.Append(Operation(dnnl_matmul_desc_init, &a.desc, &weights, added, &y.desc), inputs);
  }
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
  Fusion fusion(op, y);
  Multiply(op, false, op.StoredInput(0).Reshaped(PadRank(a, y.size())),
           op.StoredInput(1).Reshaped(PadRank(b, y.size())), std::nullopt, fusion);
}

Operand Matrix(const Lowering& op, size_t index, const char* flag) {
  if (op.Int(flag) == 0) return op.StoredInput(index);
  return op.StoredInput(index, PermutedView(op.InputValue(index).shape, {1, 0}));
}

void Gemm(const Lowering& op) {
  const Shape& y = op.OutputValue().shape;
  Fusion fusion(op, y);
  const bool biased = op.node.HasInput(2);
  const bool scaled = op.Float("alpha") != 1 || (biased && op.Float("beta") != 1);
  const Shape row = {1, y[1]};
  const Shape c = biased ? PadRank(op.InputValue(2).shape, 2) : row;
  const bool inner_product = !scaled && !op.graph.IsQuantised() && op.Int("transA") == 0 &&
                             op.Int("transB") != 0 && c == row;
  std::optional<Operand> bias;
  if (biased && scaled) {
    // The output scale would apply to a bias too.
    fusion.Accumulate(op.Parameter(2, op.OutputValue().dtype, y), {.scale = op.Float("beta")});
  } else if (biased) {
    bias = op.StoredInput(2).Reshaped(inner_product ? Shape{y[1]} : c);
  }
  Multiply(op, inner_product, Matrix(op, 0, "transA"),
           inner_product ? op.StoredInput(1) : Matrix(op, 1, "transB"), bias, fusion);
}

}  // namespace

Lowerings MatrixProductOps() { return {{"MatMul", MatMul}, {"Gemm", Gemm}}; }

}  // namespace oprig::onednn
