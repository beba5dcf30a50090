// Attention over all heads, a slice of the queries at a time.
#pragma once

#include "reference/definition/call.h"

namespace oprig::reference {

// The inputs are [batch, heads, sequence, head size] and fit each other; the first `past` keys are
// cached ones. Returns Y in that layout, and qk_matmul_output if the node has it.
Outputs Attend(Call& call, const Estimate& q, const Estimate& k, const Estimate& v, int64_t past);

}  // namespace oprig::reference
