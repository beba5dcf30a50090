// Tensors of bool that result from tests. An element is open where the ranges allow both answers.
#pragma once

#include "reference/slices.h"

namespace oprig::reference {

// Applies `test`, made of the comparisons of bounded matrices, to floats that broadcast.
Estimate TestFloats(const Arithmetic& arithmetic, const std::vector<Estimate>& inputs,
                    const std::function<Bounded(Slices)>& test);

// The same for integers and bools, exactly. `test` is an order, equality, or a function of bools.
using WholeTest = bool (*)(WideInt, WideInt);
Estimate TestWholes(const Arithmetic& arithmetic, const Estimate& a, const Estimate& b,
                    WholeTest test);

}  // namespace oprig::reference
