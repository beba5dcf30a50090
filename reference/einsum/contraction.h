// Einsum in one order: the operands are taken two at a time, as matrix products.
#pragma once

#include <vector>

#include "reference/einsum/equation.h"
#include "reference/estimate.h"

namespace oprig::reference {

// Whether it comes to one sum or one matrix product, so that a device has no order to choose.
bool IsOneStep(const Equation& equation, const std::vector<Estimate>& inputs);

// The ranges are those of this order alone.
Estimate Contracted(const Arithmetic& arithmetic, const Equation& equation,
                    const std::vector<Estimate>& inputs);

}  // namespace oprig::reference
