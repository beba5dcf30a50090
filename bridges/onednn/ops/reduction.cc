// The ops that work along axes, on the reduction and softmax primitives.
#include <utility>

#include "bridges/onednn/ops/families.h"
#include "bridges/onednn/ops/fusion.h"

namespace oprig::onednn {
namespace {

// Over no elements, a maximum or a minimum of bytes may rightly be an end of their type, which
// stands neither for `true` nor for an infinity.
void RefuseEmptyExtremum(const Value& x, dnnl_alg_kind_t algorithm) {
  const bool minimum = algorithm == dnnl_reduction_min;
  SupportedIf(!minimum || x.dtype != DType::kBool, "oneDNN has no bool for a minimum of nothing");
  SupportedIf(!(minimum || algorithm == dnnl_reduction_max) || !x.quant,
              "oneDNN's bytes have no infinity for a maximum or a minimum of nothing");
}

// Says what a reduction of `count` stored values stands for.
void ScaleReduction(const Lowering& op, dnnl_alg_kind_t algorithm, int64_t count, Fusion& fusion) {
  const sdk::Steps x = sdk::StepsOf(op.InputValue(0));
  if (algorithm == dnnl_reduction_sum) {
    return fusion.ScaleResult(x.scale,
                              -double{x.scale} * x.zero_point * static_cast<double>(count));
  }
  const bool commutes = algorithm == dnnl_reduction_mean || algorithm == dnnl_reduction_max ||
                        algorithm == dnnl_reduction_min;
  SupportedIf(commutes || !op.InputValue(0).quant, "oneDNN has no quantised ", op.node.op);
  fusion.ScaleAsInput();
}

// `power` is the p of an Lp norm.
auto Reduce(dnnl_alg_kind_t algorithm, float power = 0) {
  return [algorithm, power](const Lowering& op) {
    op.RefuseInt32();
    const Operand x = op.StoredInput(0);
    Shape kept = x.shape();
    int64_t count = 1;
    for (const int64_t axis : op.List("axes")) count *= std::exchange(kept[axis], 1);
    SupportedIf(kept != x.shape(), "oneDNN refuses a reduction that keeps the shape");
    if (count == 0) RefuseEmptyExtremum(op.InputValue(0), algorithm);
    Fusion fusion(op, kept);
    const Operand y = fusion.FuseFollowers();
    ScaleReduction(op, algorithm, count, fusion);
    fusion.Append(
        Operation(dnnl_reduction_desc_init, algorithm, &x.desc, &y.desc, power, /*eps=*/0.0F),
        {{DNNL_ARG_SRC, x}});
  };
}

// Before opset 13 there are several axes, which are neighbours and become one. The primitive
// can scale its result, but not its input.
auto Softmax(dnnl_alg_kind_t algorithm) {
  return [algorithm](const Lowering& op) {
    const Ints& axes = op.List("axes");
    Shape shape = op.InputValue(0).shape;
    shape[axes.front()] = ElementCount(shape, axes.front(), axes.back() + 1);
    shape.erase(shape.begin() + axes.front() + 1, shape.begin() + axes.back() + 1);
    const Operand x = op.Real(op.InputValue(0)).Reshaped(shape);
    const Operand y = op.StoredOutput().Reshaped(shape);
    const sdk::Steps result = sdk::StepsOf(op.OutputValue());
    SupportedIf(result.zero_point == 0, "oneDNN's softmax has no zero point");
    const auto attributes = NewAttributes();
    SetOutputScales(attributes, {1 / result.scale});
    const auto operation = Operation(dnnl_softmax_v2_forward_desc_init, dnnl_forward_inference,
                                     algorithm, &x.desc, &y.desc, static_cast<int>(axes.front()));
    op.plan.Append(op.plan.Choose(operation, attributes), {{DNNL_ARG_SRC, x}}, {{DNNL_ARG_DST, y}});
  };
}

}  // namespace

Lowerings ReductionOps() {
  return {
      {"ReduceSum", Reduce(dnnl_reduction_sum)},
      {"ReduceMean", Reduce(dnnl_reduction_mean)},
      {"ReduceMax", Reduce(dnnl_reduction_max)},
      {"ReduceMin", Reduce(dnnl_reduction_min)},
      {"ReduceProd", Reduce(dnnl_reduction_mul)},
      {"ReduceL2", Reduce(dnnl_reduction_norm_lp_sum, 2)},
      {"Softmax", Softmax(dnnl_softmax_accurate)},
      {"LogSoftmax", Softmax(dnnl_softmax_log)},
  };
}

}  // namespace oprig::onednn
