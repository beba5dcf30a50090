// The ops that work along axes, on the reduction and softmax primitives.
#include "bridges/onednn/ops/families.h"

namespace oprig::onednn {
namespace {

// `power` is the p of an Lp norm.
auto Reduce(dnnl_alg_kind_t algorithm, float power = 0) {
  return [algorithm, power](const Lowering& op) {
    op.RefuseInt32();
    const Operand x = op.Input(0);
    Shape kept = x.shape();
    for (const int64_t axis : op.List("axes")) kept[axis] = 1;
    SupportedIf(kept != x.shape(), "oneDNN refuses a reduction that keeps the shape");
    const Operand y = op.Output().Reshaped(kept);
    op.plan.Append(op.plan.Choose(Operation(dnnl_reduction_desc_init, algorithm, &x.desc, &y.desc,
                                            power, /*eps=*/0.0F)),
                   {{DNNL_ARG_SRC, x}}, {{DNNL_ARG_DST, y}});
  };
}

// Before opset 13 there are several axes, which are neighbours and become one.
auto Softmax(dnnl_alg_kind_t algorithm) {
  return [algorithm](const Lowering& op) {
    const Ints& axes = op.List("axes");
    Shape shape = op.InputValue(0).shape;
    shape[axes.front()] = ElementCount(shape, axes.front(), axes.back() + 1);
    shape.erase(shape.begin() + axes.front() + 1, shape.begin() + axes.back() + 1);
    const Operand x = op.Input(0).Reshaped(shape);
    const Operand y = op.Output().Reshaped(shape);
    const auto operation = Operation(dnnl_softmax_v2_forward_desc_init, dnnl_forward_inference,
                                     algorithm, &x.desc, &y.desc, static_cast<int>(axes.front()));
    op.plan.Append(op.plan.Choose(operation), {{DNNL_ARG_SRC, x}}, {{DNNL_ARG_DST, y}});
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
