// The element-by-element primitives, which several families use as steps.
#pragma once

#include "bridges/onednn/plan.h"

namespace oprig::onednn {

struct Eltwise {
  dnnl_alg_kind_t algorithm;
  float alpha = 0;
  float beta = 0;
};

// Applies the functions in turn. `x` and `y` have the same type and shape.
void AppendEltwise(Plan& plan, const std::vector<Eltwise>& functions, Operand x, const Operand& y);

// `a` and `b` are dense, and broadcast to the shape of `y`.
void AppendBinary(Plan& plan, dnnl_alg_kind_t algorithm, const Operand& a, const Operand& b,
                  const Operand& y);

}  // namespace oprig::onednn
