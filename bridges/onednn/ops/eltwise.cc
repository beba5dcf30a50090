// Functions of one tensor, on the eltwise primitive.
#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/functions.h"
#include "bridges/onednn/ops/fusion.h"
#include "bridges/sdk/chain.h"

namespace oprig::onednn {
namespace {

// The eltwise primitive has no scales. The binary one takes the zero point from the stored values,
// and its post-ops do the rest.
void ApplyQuantised(const Lowering& op, const std::vector<Eltwise>& functions) {
  const sdk::Steps steps = sdk::StepsOf(op.InputValue(0));
  const Operand x = op.StoredInput(0);
  const Operand zero = op.Constant(x.dtype(), x.desc.ndims, steps.zero_point);
  Fusion fusion(op, x.shape(), functions);
  const Operand y = fusion.FuseFollowers();
  fusion.ScaleResult(steps.scale, 0);
  fusion.Append(Operation(dnnl_binary_desc_init, dnnl_binary_sub, &x.desc, &zero.desc, &y.desc),
                {{DNNL_ARG_SRC_0, x}, {DNNL_ARG_SRC_1, zero}});
}

void Pow(const Lowering& op) {
  const double exponent = sdk::ScalarOf(op.InputValue(1)).value_or(kNaN);
  SupportedIf(static_cast<float>(exponent) == exponent,
              "oneDNN's exponent is one float32 constant");
  op.RefuseInt32();
  const Operand y = op.Output();
  AppendEltwise(op.plan, {{dnnl_eltwise_pow, 1, static_cast<float>(exponent)}},
                op.Input(0).Reshaped(y.shape()), y);
}

// A Clip that is none of oneDNN's functions is a maximum and a minimum.
void ClipInTwo(const Lowering& op) {
  const bool has_min = op.node.HasInput(1);
  const bool has_max = op.node.HasInput(2);
  const Operand x = op.Input(0);
  const Operand y = op.Output();
  if (!has_min && !has_max) return op.plan.Reorder(x, y);
  const Operand raised = !has_min ? x : has_max ? op.plan.Temporary(y.desc) : y;
  if (has_min) AppendBinary(op.plan, dnnl_binary_max, x, op.Input(1).Reshaped({}), raised);
  if (has_max) AppendBinary(op.plan, dnnl_binary_min, raised, op.Input(2).Reshaped({}), y);
}

void Apply(const Lowering& op) {
  op.RefuseInt32();
  const std::vector<Eltwise> functions = FunctionsOf(op);
  if (functions.empty()) return ClipInTwo(op);
  if (op.IsQuantised()) return ApplyQuantised(op, functions);
  AppendEltwise(op.plan, functions, op.Input(0), op.Output());
}

}  // namespace

Lowerings EltwiseOps() {
  Lowerings ops = {{"Pow", Pow}};
  for (const std::string_view op : FunctionOps()) ops.emplace(op, Apply);
  return ops;
}

}  // namespace oprig::onednn
