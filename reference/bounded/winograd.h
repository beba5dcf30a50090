// What Winograd's algorithm adds to the range of a 3 x 3 convolution. docs/bounds.md derives it.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// `y` has a row for each row of `weights`, which has 9 taps for each row of `channels`.
Bounded AdmittingWinograd(const Bounded& y, const Bounded& weights, const Bounded& channels);

}  // namespace oprig::reference
