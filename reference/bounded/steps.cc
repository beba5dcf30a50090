#include "reference/bounded/steps.h"

#include "reference/bounded/elementwise.h"
#include "reference/bounded/kernel.h"

namespace oprig::reference {

Bounded Quotient(const Bounded& x, const Bounded& scale, Overflow overflow) {
  const Arithmetic& arithmetic = *x.arithmetic;
  const FloatFormat& format = arithmetic.compute;
  const Divider divide(arithmetic);
  const Rounder round(arithmetic, format, arithmetic.Unit(format), overflow);
  const double least = format.min_normal;
  const Bounded quotient = Zip(Settled(x), Settled(scale), [=](Balls a, Balls b) {
    const Balls t = divide(a, b);
    const Lanes power = MaskBits(b.v, std::bit_cast<int64_t>(kInf));
    // Neither the reciprocal nor the product may underflow.
    const Mask exact = (Magnitude(b.v) == power) & (a.r + b.r == 0) & (power * least <= 1) &
                       ((Magnitude(t.v) >= least) | (a.v == 0)) & ~round.Overflows(t);
    return Balls{t.v, exact ? 0 : round(t).r};
  });
  return OpenWhere(
      quotient, scale, [](double v) { return v == 0 || !IsFinite(v); }, "a scale is 0, NaN or Inf");
}

StepRounder::StepRounder(const Arithmetic& arithmetic, DType dtype)
    : unit_(arithmetic.Unit(arithmetic.compute)),
      // The first of two roundings is to half a step at the coarsest, so it is off by a quarter.
      slack_(arithmetic.declared.requantise_error +
             (arithmetic.declared.requantise == Requantise::kTwice ? 0.25 : 0)),
      truncates_(arithmetic.declared.requantise == Requantise::kTruncate),
      lowest_(static_cast<double>(Lowest(dtype))),
      highest_(static_cast<double>(Highest(dtype))) {}

Bounded StepRounder::operator()(const Bounded& quotient, const Bounded& zero_point) const {
  Zipped zipped =
      ZipAll([round = *this](Balls t, Balls zero) { return round(t, zero); }, quotient, zero_point);
  // With so few values to take, they repeat.
  zipped.result.origin = Origin::kGiven;
  if (!zipped.any_open) return zipped.result;
  return OpenWhere(
      zipped.result, quotient, [](double v) { return std::isnan(v); },
      "NaN has no quantised value");
}

}  // namespace oprig::reference
