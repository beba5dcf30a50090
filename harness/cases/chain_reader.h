// A case with `nodes`, whose tensors have the names that it gives them.
#pragma once

#include "harness/cases/case_reader.h"

namespace oprig {

// Fills in the graph of `c`, and its one data set.
void ReadChain(const CaseFields& fields, Case& c);

}  // namespace oprig
