// `oprig hunt`: draws cases until the budget is spent, and keeps a small one for each fault.
#pragma once

#include "harness/run/runner.h"

namespace oprig {

inline constexpr double kDefaultHuntSeconds = 600;

// `ops` is empty for all. Throws InvalidInput.
ExitCode Hunt(const RunOptions& options, Strings ops, Interrupt& interrupt);

}  // namespace oprig
