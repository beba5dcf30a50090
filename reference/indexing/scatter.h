// Writes or reduces the rows of one matrix into picked rows of another.
#pragma once

#include "reference/indexing/picks.h"

namespace oprig::reference {

// Row i of `updates` replaces row `picks.at[i]` of `data`. A row that two of them name is open.
Estimate Overwritten(const Arithmetic& arithmetic, const Estimate& data, const Estimate& updates,
                     const Picks& picks);

enum class Combination : uint8_t { kAdd, kMul, kMax, kMin };

// Each row of `data` is combined with the updates that name it, in any order.
Estimate Combined(const Arithmetic& arithmetic, const Estimate& data, const Estimate& updates,
                  const Picks& picks, Combination how);

}  // namespace oprig::reference
