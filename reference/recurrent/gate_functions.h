// The activations of RNN, GRU and LSTM, as their attributes name them.
#pragma once

#include <functional>
#include <vector>

#include "reference/definition/op.h"

namespace oprig::reference {

using GateFunction = std::function<Bounded(const Bounded&)>;

// As many as `defaults` for each direction in turn.
std::vector<GateFunction> ReadGateFunctions(Call& call, const Strings& defaults,
                                            int64_t directions);

// Sets `count` activations with their alphas and betas. The first of every `period` stays within
// [-1, 1] if `period` is above 1, since it multiplies the state at each step.
void DrawGateFunctions(Draft& draft, int64_t count, int64_t period);

}  // namespace oprig::reference
