// Gathering the verdicts on a case's trials in its result.
#pragma once

#include "harness/run/prepared_case.h"
#include "reference/unsettled.h"

namespace oprig {

Verdict Open(const reference::Unsettled& doubt);

// Adds the verdict on trial `i`, with what the device gave. The parts of a trial count as one.
void AddTrial(PreparedCase& prepared, size_t i, Verdict verdict, std::vector<Tensor> outputs,
              Result& result);

}  // namespace oprig
