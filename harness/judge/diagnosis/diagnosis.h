// Says in a few lines where an output is wrong, what it holds, and why.
#pragma once

#include "harness/judge/diagnosis/failure.h"
#include "harness/judge/judge.h"

namespace oprig {

// For an output with a wrong element; or with none, and what was found of its errors as a whole.
Verdict Diagnose(const Failure& failure, const std::optional<Finding>& overall = std::nullopt);

// For output `position` of the graph, which has the wrong type or shape.
Verdict DiagnoseForm(const Question& question, size_t position, const Tensor& actual);

// How far outside its range an element is, in widths of that range.
double Badness(const Element& element);

}  // namespace oprig
