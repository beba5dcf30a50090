// Softmax and its logarithm along each row of a bounded matrix, in the max-shifted form.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// Each row less its greatest element. Open where that is not finite.
Bounded Shifted(const Bounded& x);

Bounded Softmax(const Bounded& x);
Bounded LogSoftmax(const Bounded& x);

}  // namespace oprig::reference
