#include "reference/bounded/softmax.h"

#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/reductions.h"

namespace oprig::reference {

// Only the max-shifted form is admitted, as the plain one overflows. The same shift is taken from
// every element, so the radius of the maximum cancels out.
Bounded Shifted(const Bounded& x) {
  const Bounded greatest = Max(x);
  return OpenWhereWild(
      x - ValuesOf(greatest), greatest, [](double v) { return !IsFinite(v); },
      "a row has a NaN or +Inf, or is all -Inf");
}

Bounded Softmax(const Bounded& x) {
  const Bounded e = Exp(Shifted(x));
  return e / Sum(e);
}

// Variant: x - (max + log sum), whose rounding is relative to the maximum.
Bounded LogSoftmax(const Bounded& x) {
  const Bounded shifted = Shifted(x);
  const Bounded log_sum = Log(Sum(Exp(shifted)));
  const double unit = x.arithmetic->Unit(x.arithmetic->compute);
  return Widened(shifted - log_sum, unit * (Abs(ValuesOf(Max(x))) + ValuesOf(log_sum)));
}

}  // namespace oprig::reference
