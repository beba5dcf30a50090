#include "reference/bounded/activations.h"

#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"

namespace oprig::reference {

Bounded LeakyRelu(const Bounded& x, double alpha) { return BySign(x, alpha * x, x); }

Bounded Elu(const Bounded& x, double alpha) { return BySign(x, alpha * Expm1(Min(x, 0)), x); }

Bounded HardSigmoid(const Bounded& x, double alpha, double beta) {
  return Max(Min(alpha * x + beta, 1), 0);
}

}  // namespace oprig::reference
