// Einsum with ranges that hold for every order of contraction, and for one loop over all terms.
#pragma once

#include <vector>

#include "reference/einsum/equation.h"
#include "reference/estimate.h"

namespace oprig::reference {

Estimate ContractedInAnyOrder(const Arithmetic& arithmetic, const Equation& equation,
                              const std::vector<Estimate>& inputs);

}  // namespace oprig::reference
