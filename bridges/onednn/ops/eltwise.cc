// Functions of one tensor, on the eltwise primitive.
#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/steps.h"

namespace oprig::onednn {
namespace {

void Apply(const Lowering& op, const std::vector<Eltwise>& functions) {
  op.RefuseInt32();
  AppendEltwise(op.plan, functions, op.Input(0), op.Output());
}

auto Fixed(Eltwise function) {
  return [function](const Lowering& op) { Apply(op, {function}); };
}

auto WithAlpha(dnnl_alg_kind_t algorithm) {
  return [algorithm](const Lowering& op) { Apply(op, {{algorithm, op.Float("alpha")}}); };
}

// oneDNN promises nothing for a NaN input (doc/programming_model/api.md, "Input validation notes"),
// and this kernel clamps it away with vminps. The other kernels keep NaN, and are held to that.
void Exp(const Lowering& op) {
  op.plan.numerics.nan = false;
  Apply(op, {{dnnl_eltwise_exp}});
}

void Gelu(const Lowering& op) {
  Apply(op, {{op.Text("approximate") == "tanh" ? dnnl_eltwise_gelu_tanh : dnnl_eltwise_gelu_erf}});
}

// Rounding to the tensor's type before the clip gives what rounding after it would.
void HardSigmoid(const Lowering& op) {
  Apply(op,
        {{dnnl_eltwise_linear, op.Float("alpha"), op.Float("beta")}, {dnnl_eltwise_clip, 0, 1}});
}

void Pow(const Lowering& op) {
  const double exponent = op.Scalar(1).value_or(kNaN);
  SupportedIf(static_cast<float>(exponent) == exponent,
              "oneDNN's exponent is one float32 constant");
  op.RefuseInt32();
  const Operand y = op.Output();
  AppendEltwise(op.plan, {{dnnl_eltwise_pow, 1, static_cast<float>(exponent)}},
                op.Input(0).Reshaped(y.shape()), y);
}

// eltwise_clip takes floats, and constant bounds in order. The rest is a maximum and a minimum.
void Clip(const Lowering& op) {
  op.RefuseInt32();
  const bool has_min = op.node.HasInput(1);
  const bool has_max = op.node.HasInput(2);
  const std::optional<double> low = has_min ? op.Scalar(1) : -kInf;
  const std::optional<double> high = has_max ? op.Scalar(2) : kInf;
  if (IsFloat(op.InputValue(0).dtype) && low && high && *low <= *high) {
    return Apply(op, {{dnnl_eltwise_clip, static_cast<float>(*low), static_cast<float>(*high)}});
  }
  const Operand x = op.Input(0);
  const Operand y = op.Output();
  if (!has_min && !has_max) return op.plan.Reorder(x, y);
  const Operand raised = !has_min ? x : has_max ? op.plan.Temporary(y.desc) : y;
  if (has_min) AppendBinary(op.plan, dnnl_binary_max, x, op.Input(1).Reshaped({}), raised);
  if (has_max) AppendBinary(op.plan, dnnl_binary_min, raised, op.Input(2).Reshaped({}), y);
}

}  // namespace

Lowerings EltwiseOps() {
  return {
      {"Abs", Fixed({dnnl_eltwise_abs})},
      {"Clip", Clip},
      {"Elu", WithAlpha(dnnl_eltwise_elu)},
      {"Exp", Exp},
      {"Gelu", Gelu},
      {"HardSigmoid", HardSigmoid},
      {"HardSwish", Fixed({dnnl_eltwise_hardswish})},
      {"LeakyRelu", WithAlpha(dnnl_eltwise_relu)},
      {"Log", Fixed({dnnl_eltwise_log})},
      // Adding -0 keeps the sign of either zero.
      {"Neg", Fixed({dnnl_eltwise_linear, -1, -0.0F})},
      {"Pow", Pow},
      {"Reciprocal", Fixed({dnnl_eltwise_pow, 1, -1})},
      {"Relu", Fixed({dnnl_eltwise_relu})},
      {"Round", Fixed({dnnl_eltwise_round})},
      {"Sigmoid", Fixed({dnnl_eltwise_logistic})},
      {"Softplus", Fixed({dnnl_eltwise_soft_relu})},
      {"Sqrt", Fixed({dnnl_eltwise_sqrt})},
      {"Tanh", Fixed({dnnl_eltwise_tanh})},
  };
}

}  // namespace oprig::onednn
