// The output shapes of the ops that would take long to run, or would read large weights.
#pragma once

#include "harness/import/trace.h"

namespace oprig {

// For a step with one output, whose signature has been checked and whose parameters are computable.
// Nothing if the op has no rule. Throws InvalidInput.
std::optional<Shape> ShapeByRule(const Step& step);

// Whether the op treats each item of its first input's first axis alone. The reference then gives
// its shapes for an empty batch, at no cost.
bool IsBatched(const Step& step);

bool HasDataDependentShape(const Step& step);

}  // namespace oprig
