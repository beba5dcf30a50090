#include "reference/bounded/p_norm.h"

#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/kernel.h"
#include "reference/bounded/reductions.h"

namespace oprig::reference {
namespace {

// Pow is open where the base's range takes in zero. A magnitude is never negative, so there the
// power lies between 0 and that of the range's upper end.
Bounded PowerOfMagnitude(const Bounded& magnitude, double exponent) {
  const Bounded x = Settled(magnitude);
  const Bounded y = Constant(*x.arithmetic, exponent);
  const Bounded power = Pow(x, y);
  if (!x.radius) return power;
  const auto near_zero = [](Ball e) { return (e.r < kInf) & (e.v < 2 * e.r); };
  bool any = false;
  for (int64_t i = 0; i < x.size(); ++i) any |= near_zero({x.value[i], x.radius[i]});
  if (!any) return power;
  const Bounded upper = Zip(x, x, [](Ball e, Ball) { return Ball{e.v + e.r, 0}; });
  const Bounded top = Pow(upper, y);
  for (int64_t i = 0; i < x.size(); ++i) {
    if (near_zero({x.value[i], x.radius[i]})) power.radius[i] = top.value[i] + top.radius[i];
  }
  return power;
}

}  // namespace

Bounded PNorm(const Bounded& x, int64_t p) {
  if (p == 1) return Sum(Abs(x));
  if (p == 2) return Sqrt(Sum(x * x));
  const auto power = static_cast<double>(p);
  return PowerOfMagnitude(Sum(PowerOfMagnitude(Abs(x), power)), 1 / power);
}

}  // namespace oprig::reference
