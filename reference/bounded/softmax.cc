#include "reference/bounded/softmax.h"

#include "reference/bounded/functions.h"
#include "reference/bounded/fused.h"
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
  const Bounded e = Settled(Exp(Shifted(x)));
  return Fused([](const auto& term, const auto& sum) { return term / sum; }, e, Sum(e));
}

// The variant's rounding is relative to the maximum.
Bounded LogSoftmax(const Bounded& x) {
  const Bounded shifted = Shifted(x);
  const Bounded log_sum = Log(Sum(Exp(shifted)));
  if (!x.arithmetic->Admits("x - (max + log sum)")) return shifted - log_sum;
  return WithRoundings(shifted - log_sum, 1, Abs(ValuesOf(Max(x))) + ValuesOf(log_sum));
}

}  // namespace oprig::reference
