#include "bridges/onednn/ops/functions.h"

#include "bridges/sdk/chain.h"

namespace oprig::onednn {
namespace {

using Functions = std::vector<Eltwise>;

auto Fixed(Eltwise function) {
  return [function](const Lowering&) { return Functions{function}; };
}

auto WithAlpha(dnnl_alg_kind_t algorithm) {
  return [algorithm](const Lowering& op) { return Functions{{algorithm, op.Float("alpha")}}; };
}

// oneDNN promises nothing for a NaN input (doc/programming_model/api.md, "Input validation notes"),
// and this kernel clamps it away with vminps. The other kernels keep NaN, and are held to that.
Functions Exp(const Lowering& op) {
  op.plan.numerics.nan = false;
  return {{dnnl_eltwise_exp}};
}

Functions Gelu(const Lowering& op) {
  return {{op.Text("approximate") == "tanh" ? dnnl_eltwise_gelu_tanh : dnnl_eltwise_gelu_erf}};
}

// Rounding to the tensor's type before the clip gives what rounding after it would.
Functions HardSigmoid(const Lowering& op) {
  return {{dnnl_eltwise_linear, op.Float("alpha"), op.Float("beta")}, {dnnl_eltwise_clip, 0, 1}};
}

// eltwise_clip takes floats, and constant bounds in order.
Functions Clip(const Lowering& op) {
  const Value& x = op.InputValue(0);
  const std::optional<sdk::Bounds> bounds = sdk::BoundsOf(op.graph, op.node);
  if (!bounds || !(IsFloat(x.dtype) || x.quant) || x.dtype == DType::kFloat64) return {};
  return {{dnnl_eltwise_clip, static_cast<float>(bounds->low), static_cast<float>(bounds->high)}};
}

const auto& Table() {
  static const std::map<std::string_view, std::function<Functions(const Lowering&)>> table = {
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
      {"Reciprocal", Fixed({dnnl_eltwise_pow, 1, -1})},
      {"Relu", Fixed({dnnl_eltwise_relu})},
      {"Round", Fixed({dnnl_eltwise_round})},
      {"Sigmoid", Fixed({dnnl_eltwise_logistic})},
      {"Softplus", Fixed({dnnl_eltwise_soft_relu})},
      {"Sqrt", Fixed({dnnl_eltwise_sqrt})},
      {"Tanh", Fixed({dnnl_eltwise_tanh})},
  };
  return table;
}

}  // namespace

std::vector<std::string_view> FunctionOps() {
  std::vector<std::string_view> ops;
  for (const auto& row : Table()) ops.push_back(row.first);
  return ops;
}

std::vector<Eltwise> FunctionsOf(const Lowering& op) {
  const auto row = Table().find(op.node.op);
  return row == Table().end() ? Functions() : row->second(op);
}

std::optional<dnnl_alg_kind_t> BinaryAlgorithmOf(const Node& node) {
  static const std::map<std::string_view, dnnl_alg_kind_t> algorithms = {
      {"Add", dnnl_binary_add}, {"Sum", dnnl_binary_add}, {"Sub", dnnl_binary_sub},
      {"Mul", dnnl_binary_mul}, {"Div", dnnl_binary_div}, {"Max", dnnl_binary_max},
      {"Min", dnnl_binary_min}};
  const auto row = algorithms.find(node.op);
  return row == algorithms.end() ? std::nullopt : std::optional(row->second);
}

}  // namespace oprig::onednn
