#include "reference/bounded/conversion.h"

#include "reference/bounded/kernel.h"

namespace oprig::reference {

Bounded ConvertedTo(const Bounded& x, DType dtype) {
  if (IsFloat(dtype)) return x;
  const auto lowest = static_cast<double>(Lowest(dtype));
  const auto beyond = static_cast<double>(Highest(dtype) + 1);
  const Bounded settled = Settled(x);
  Bounded result = Zip(settled, settled, [&](Ball e, Ball) {
    if (dtype == DType::kBool) {
      return SignInDoubt(e) ? Ball{0.5, 0.5} : Ball{e.v != 0 ? 1.0 : 0.0, 0};
    }
    const double low = std::trunc(e.v - e.r);
    const double high = std::trunc(e.v + e.r);
    if (low >= lowest && high < beyond) return Ball{(low + high) / 2, (high - low) / 2};
    if (e.r < kInf) x.arithmetic->NoteOpen("a result leaves its integer type's range");
    return Ball{0, kInf};
  });
  result.origin = Origin::kGiven;
  return result;
}

}  // namespace oprig::reference
