#include "bridges/onednn/ops/steps.h"

namespace oprig::onednn {

void AppendEltwise(Plan& plan, const std::vector<Eltwise>& functions, Operand x, const Operand& y) {
  for (const Eltwise& function : functions) {
    const Operand result = &function == &functions.back() ? y : plan.Temporary(y.desc);
    plan.Append(plan.Choose(Operation(dnnl_eltwise_forward_desc_init, dnnl_forward_inference,
                                      function.algorithm, &x.desc, function.alpha, function.beta)),
                {{DNNL_ARG_SRC, x}}, {{DNNL_ARG_DST, result}});
    x = result;
  }
}

void AppendBinary(Plan& plan, dnnl_alg_kind_t algorithm, const Operand& a, const Operand& b,
                  const Operand& y) {
  const Operand left = a.Reshaped(PadRank(a.shape(), y.desc.ndims));
  const Operand right = b.Reshaped(PadRank(b.shape(), y.desc.ndims));
  plan.Append(
      plan.Choose(Operation(dnnl_binary_desc_init, algorithm, &left.desc, &right.desc, &y.desc)),
      {{DNNL_ARG_SRC_0, left}, {DNNL_ARG_SRC_1, right}}, {{DNNL_ARG_DST, y}});
}

}  // namespace oprig::onednn
