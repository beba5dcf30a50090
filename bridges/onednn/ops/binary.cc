// Arithmetic on tensors that broadcast, on the binary, sum and prelu primitives.
#include <algorithm>

#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/functions.h"
#include "bridges/onednn/ops/fusion.h"

namespace oprig::onednn {
namespace {

// The primitive scales its operands, but has no zero points. Those of a sum come off a quantised
// result, which hides the extra rounding. Otherwise an operand that has one is dequantised first.
void Pair(const Lowering& op, dnnl_alg_kind_t algorithm) {
  Fusion fusion(op, op.OutputValue().shape);
  const Operand y = fusion.FuseFollowers();
  const bool linear =
      (algorithm == dnnl_binary_add || algorithm == dnnl_binary_sub) && !IsFloat(y.dtype());
  Arguments inputs;
  double shift = 0;
  for (const int name : {DNNL_ARG_SRC_0, DNNL_ARG_SRC_1}) {
    const Value& value = op.InputValue(inputs.size());
    const sdk::Steps steps = sdk::StepsOf(value);
    const bool stored = value.quant && (linear || steps.zero_point == 0);
    if (stored) {
      Check(dnnl_primitive_attr_set_scales(fusion.attributes().get(), name, 1, 0, &steps.scale));
      const bool subtracted = algorithm == dnnl_binary_sub && name == DNNL_ARG_SRC_1;
      shift += (subtracted ? 1.0 : -1.0) * steps.scale * steps.zero_point;
    }
    const Operand operand = stored ? op.plan.BufferOf(value) : op.Real(value);
    inputs.push_back({name, operand.Reshaped(PadRank(value.shape, y.desc.ndims))});
  }
  fusion.ScaleResult(1, shift);
  fusion.Append(Operation(dnnl_binary_desc_init, algorithm, &inputs[0].operand.desc,
                          &inputs[1].operand.desc, &y.desc),
                inputs);
}

// Partial results are kept in float32, which also holds every byte.
void Fold(const Lowering& op) {
  op.RefuseInt32();
  const dnnl_alg_kind_t algorithm = BinaryAlgorithmOf(op.node).value();
  const size_t count = op.node.inputs.size();
  if (count == 2) return Pair(op, algorithm);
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

void Div(const Lowering& op) {
  SupportedIf(IsFloat(op.InputValue(0).dtype) || op.IsQuantised(),
              "oneDNN rounds a quotient that ONNX truncates");
  Fold(op);
}

// The sum primitive does not broadcast.
void Sum(const Lowering& op) {
  const auto whole = [&](const std::string& name) {
    return op.graph.Find(name).shape == op.OutputValue().shape;
  };
  if (op.IsQuantised() || !std::ranges::all_of(op.node.inputs, whole)) return Fold(op);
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
      {"Add", Fold}, {"Sub", Fold}, {"Mul", Fold}, {"Div", Div},
      {"Max", Fold}, {"Min", Fold}, {"Sum", Sum},  {"PRelu", PRelu},
  };
}

}  // namespace oprig::onednn
