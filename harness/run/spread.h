// An order of cases in which any beginning is a fair sample, for a run that has a time budget.
#pragma once

#include <vector>

#include "harness/cases/catalog.h"

namespace oprig {

// Indices of `cases`: one case of each op, then one of each other entry of the case files, then a
// second point of each entry's sweep, and so on. The seed chooses among entries and points.
std::vector<uint32_t> Spread(const CaseList& cases, uint64_t seed);

}  // namespace oprig
