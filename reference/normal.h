// Normal deviates that are the same on every platform.
#pragma once

#include <span>

#include "reference/random.h"

namespace oprig::reference {

// With mean 0 and deviation 1. Each takes the same words of the stream however many are drawn at
// once.
void DrawNormals(Random& random, std::span<double> out);

}  // namespace oprig::reference
