// One tensor that stands for the reference's ranges.
#pragma once

#include "reference/estimate.h"

namespace oprig {

// Each value rounded to the nearest of its type. An open element gets some value of that type.
Tensor RightAnswer(const reference::Estimate& estimate);

}  // namespace oprig
