// Tests on all of an output's errors together. They see a fault that leaves each element in range.
#pragma once

#include <optional>

#include "harness/judge/question.h"

namespace oprig {

// Nothing unless the errors' RMS or their bias is above the reference's allowance for it, and above
// what chance adds once in 10^10 outputs.
std::optional<Finding> CheckScatter(const reference::Estimate& expected, const Tensor& actual);

}  // namespace oprig
