#include "bridges/onednn/ops/fusion.h"

#include <algorithm>
#include <utility>

#include "bridges/onednn/ops/functions.h"
#include "bridges/sdk/chain.h"

namespace oprig::onednn {
namespace {

// oneDNN takes 32. The last node and the scales add up to four, and each may become two.
constexpr size_t kEnoughPostOps = 12;

bool IsIdentity(const Eltwise& linear) { return linear.alpha == 1 && linear.beta == 0; }

Eltwise Linear(double scale, double shift) {
  return {dnnl_eltwise_linear, static_cast<float>(scale), static_cast<float>(shift)};
}

}  // namespace

Fusion::Fusion(const Lowering& op, Shape shape, const std::vector<Eltwise>& first)
    : op_(op), shape_(std::move(shape)), post_ops_(first.begin(), first.end()) {}

void Fusion::Accumulate(const Operand& addend, const sdk::Steps& steps) {
  post_ops_.emplace_back(Sum{addend, steps});
}

Operand Fusion::FuseFollowers() {
  while (const Node* node = sdk::Follower(op_.graph, *op_.covered)) {
    const Lowering next{op_.graph, *node, op_.plan, op_.layout, op_.covered};
    if (post_ops_.size() >= kEnoughPostOps || !(FuseFunction(next) || FuseBinary(next))) break;
    op_.covered = node;
  }
  PreferSum();
  return Result();
}

bool Fusion::FuseFunction(const Lowering& next) {
  if (!next.node.HasInput(0) || next.node.inputs[0] != ResultValue().name) return false;
  const std::vector<Eltwise> functions = FunctionsOf(next);
  post_ops_.insert(post_ops_.end(), functions.begin(), functions.end());
  // oneDNN promises nothing for a NaN (doc/programming_model/api.md), and the scalar post-op makes
  // 0 of one (logistic_fwd in src/common/math_utils.hpp).
  if (next.node.op == "Sigmoid") op_.plan.numerics.nan = false;
  return !functions.empty();
}

bool Fusion::FuseBinary(const Lowering& next) {
  const std::optional<dnnl_alg_kind_t> algorithm = BinaryAlgorithmOf(next.node);
  if (!algorithm || next.node.inputs.size() != 2 || shape_ != ResultValue().shape) return false;
  const size_t other = next.node.inputs[0] == ResultValue().name ? 1 : 0;
  if (other == 0 && (algorithm == dnnl_binary_sub || algorithm == dnnl_binary_div)) return false;
  post_ops_.emplace_back(Binary{*algorithm, &next.InputValue(other)});
  return true;
}

const Fusion::Sum* Fusion::FindSum() const {
  for (const PostOp& post_op : post_ops_) {
    if (const Sum* sum = std::get_if<Sum>(&post_op)) return sum;
  }
  return nullptr;
}

// Convolutions and matrix products add a residual by reading it from their result's buffer.
void Fusion::PreferSum() {
  const std::string& op = op_.node.op;
  if (!op.starts_with("Conv") && op != "Gemm" && op != "MatMul") return;
  for (PostOp& post_op : post_ops_) {
    const Binary* binary = std::get_if<Binary>(&post_op);
    if (binary == nullptr || binary->algorithm != dnnl_binary_add || FindSum() != nullptr) continue;
    const Value& addend = *binary->operand;
    if (addend.shape != shape_ || addend.dtype != ResultValue().dtype) continue;
    post_op = Sum{op_.plan.BufferOf(addend), sdk::StepsOf(addend)};
  }
}

// oneDNN computes scale * (sum + bias), then the post-ops, and then adds the result's zero point.
void Fusion::ScaleProduct(std::optional<int64_t> weight_axis, int result_axis, float alpha) {
  Floats scales = {1};
  if (op_.InputValue(0).quant || op_.InputValue(1).quant) {
    const sdk::ProductSteps steps =
        sdk::ProductStepsOf(op_.graph, op_.node, weight_axis, shape_.at(result_axis));
    SetZeroPoint(attributes_, DNNL_ARG_SRC, steps.data.zero_point);
    SetZeroPoint(attributes_, DNNL_ARG_WEIGHTS, steps.weight_zero_point);
    scales = steps.weight_scales;
    for (float& scale : scales) scale *= steps.data.scale;
  } else {
    SupportedIf(!op_.node.HasInput(2) || !op_.InputValue(2).quant, "a quantised bias for floats");
  }
  const sdk::Steps result = sdk::StepsOf(ResultValue());
  SetZeroPoint(attributes_, DNNL_ARG_DST, result.zero_point);
  // Post-ops need real values, so with them the result's scale comes last.
  const double divisor = post_ops_.empty() ? result.scale : 1;
  for (float& scale : scales) scale = static_cast<float>(double{alpha} * scale / divisor);
  SetOutputScales(attributes_, scales, result_axis);
  if (divisor != result.scale) post_ops_.emplace_back(Linear(1.0 / result.scale, 0));
}

void Fusion::ScaleResult(double scale, double shift) {
  const sdk::Steps result = sdk::StepsOf(ResultValue());
  if (!post_ops_.empty()) {
    if (const Eltwise to_real = Linear(scale, shift); !IsIdentity(to_real)) {
      post_ops_.insert(post_ops_.begin(), to_real);
    }
    scale = 1;
    shift = 0;
  }
  const Eltwise to_stored = Linear(scale / result.scale, shift / result.scale + result.zero_point);
  if (!IsIdentity(to_stored)) post_ops_.emplace_back(to_stored);
}

void Fusion::ScaleAsInput() {
  const sdk::Steps x = sdk::StepsOf(op_.InputValue(0));
  ScaleResult(x.scale, -double{x.scale} * x.zero_point);
}

Arguments Fusion::Finish() const {
  const auto list = Create(dnnl_post_ops_create);
  Arguments operands;
  const auto append_binary = [&](dnnl_alg_kind_t algorithm, const Operand& operand) {
    const int position = dnnl_post_ops_len(list.get());
    operands.push_back({DNNL_ARG_ATTR_MULTIPLE_POST_OP(position) | DNNL_ARG_SRC_1, operand});
    CheckAccepted(dnnl_post_ops_append_binary(list.get(), algorithm, &operand.desc),
                  "this post-op");
  };
  const size_t rank = std::max<size_t>(shape_.size(), 1);
  bool has_linear = false;
  for (const PostOp& post_op : post_ops_) {
    if (const auto* sum = std::get_if<Sum>(&post_op)) {
      Check(dnnl_post_ops_append_sum_v3(list.get(), sum->steps.scale, sum->steps.zero_point,
                                        dnnl_data_type_undef));
    } else if (const auto* binary = std::get_if<Binary>(&post_op)) {
      const Value& value = *binary->operand;
      append_binary(binary->algorithm, op_.Real(value).Reshaped(PadRank(value.shape, rank)));
    } else if (const auto& [algorithm, alpha, beta] = std::get<Eltwise>(post_op);
               algorithm == dnnl_eltwise_linear && std::exchange(has_linear, true)) {
      // Kernels would give a second one the parameters of the first
      // (src/cpu/x64/injectors/jit_uni_postops_injector.cpp), and scales alone need two.
      append_binary(dnnl_binary_mul, op_.Constant(DType::kFloat32, rank, alpha));
      append_binary(dnnl_binary_add, op_.Constant(DType::kFloat32, rank, beta));
    } else {
      CheckAccepted(dnnl_post_ops_append_eltwise(list.get(), 1, algorithm, alpha, beta),
                    "this post-op");
    }
  }
  Check(dnnl_primitive_attr_set_post_ops(attributes_.get(), list.get()));
  return operands;
}

void Fusion::AppendChosen(const Choice& choice, const Arguments& inputs) const {
  const Sum* sum = FindSum();
  if (sum == nullptr) return op_.plan.Append(choice, inputs, {{DNNL_ARG_DST, Result()}});
  SupportedIf(sum->addend.dtype() == Result().dtype(), "oneDNN adds only the result's own type");
  const Operand total =
      op_.plan.Temporary(Wanted(choice, DNNL_ARG_DST), "a sum before its reorder");
  op_.plan.ChangeFormat(sum->addend, total);
  op_.plan.Append(choice, inputs, {{DNNL_ARG_DST, total}});
  op_.plan.ChangeFormat(total, Result());
}

}  // namespace oprig::onednn
