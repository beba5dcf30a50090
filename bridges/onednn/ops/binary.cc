// Arithmetic on tensors that broadcast, on the binary, sum and prelu primitives.
#include <algorithm>

#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/steps.h"

namespace oprig::onednn {
namespace {

// Partial results are kept in float32, which also holds every byte.
void Fold(const Lowering& op, dnnl_alg_kind_t algorithm) {
  op.RefuseInt32();
  const size_t count = op.node.inputs.size();
  Operand left = op.Input(0);
  if (count == 1) return op.plan.Reorder(left, op.Output());
  for (size_t i = 1; i < count; ++i) {
    const Operand right = op.Input(i);
    const Shape shape = BroadcastShape(left.shape(), right.shape());
    const Operand result =
        i + 1 == count ? op.Output() : op.plan.Temporary(Dense(DType::kFloat32, shape));
    AppendBinary(op.plan, algorithm, left, right, result);
    left = result;
  }
}

auto Binary(dnnl_alg_kind_t algorithm) {
  return [algorithm](const Lowering& op) { Fold(op, algorithm); };
}

void Div(const Lowering& op) {
  SupportedIf(IsFloat(op.InputValue(0).dtype), "oneDNN rounds a quotient that ONNX truncates");
  Fold(op, dnnl_binary_div);
}

// The sum primitive does not broadcast.
void Sum(const Lowering& op) {
  const auto whole = [&](const std::string& name) {
    return op.graph.Find(name).shape == op.OutputValue().shape;
  };
  if (!std::ranges::all_of(op.node.inputs, whole)) return Fold(op, dnnl_binary_add);
  const Operand y = op.Output();
  const int count = static_cast<int>(op.node.inputs.size());
  Arguments inputs;
  for (int i = 0; i < count; ++i) inputs.push_back({DNNL_ARG_MULTIPLE_SRC + i, op.Input(i)});
  const std::vector<Desc> descs(count, y.desc);
  const Floats scales(count, 1);
  op.plan.Append(Ask(Cat("this sum on ", y.dtype()), dnnl_sum_primitive_desc_create, &y.desc, count,
                     scales.data(), descs.data(), NewAttributes().get(), op.plan.engine()),
                 inputs, {{DNNL_ARG_DST, y}});
}

void PRelu(const Lowering& op) {
  op.RefuseInt32();
  const Operand x = op.Input(0);
  const Operand slope = op.Input(1).Reshaped(PadRank(op.InputValue(1).shape, x.desc.ndims));
  op.plan.Append(op.plan.Choose(Operation(dnnl_prelu_forward_desc_init, dnnl_forward_inference,
                                          &x.desc, &slope.desc)),
                 {{DNNL_ARG_SRC, x}, {DNNL_ARG_WEIGHTS, slope}}, {{DNNL_ARG_DST, op.Output()}});
}

}  // namespace

Lowerings BinaryOps() {
  return {
      {"Add", Binary(dnnl_binary_add)},
      {"Sub", Binary(dnnl_binary_sub)},
      {"Mul", Binary(dnnl_binary_mul)},
      {"Div", Div},
      {"Max", Binary(dnnl_binary_max)},
      {"Min", Binary(dnnl_binary_min)},
      {"Sum", Sum},
      {"PRelu", PRelu},
  };
}

}  // namespace oprig::onednn
