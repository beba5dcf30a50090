// What a strict judge checks beside the ranges.
#pragma once

#include "harness/judge/question.h"

namespace oprig {

// For an output that is in range: whether it leaves the interval that the op's
// values lie in, as a tanh above 1 does, or has the wrong sign on a zero that IEEE 754 settles.
std::optional<Finding> CheckStrictly(const Graph& graph, const reference::Estimate& expected,
                                     const Tensor& actual);

}  // namespace oprig
