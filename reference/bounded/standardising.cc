#include "reference/bounded/standardising.h"

#include "reference/bounded/functions.h"
#include "reference/bounded/fused.h"
#include "reference/bounded/reductions.h"

namespace oprig::reference {

// The one-pass variance cancels where the mean is large. It is admitted only up to 2% of the
// variance, which moves the output by 1%.
Moments MomentsOf(const Bounded& x, double epsilon) {
  const Bounded mean = Mean(x);
  // An error e in the mean is the same for every element, and so adds just e^2 to the variance.
  const auto squared_deviation = [](const auto& t, const auto& centre) {
    const auto deviation = t - centre;
    return Settled(deviation * deviation);
  };
  const Bounded mean_error = RadiiOf(Settled(mean));
  const Bounded variance =
      Widened(Mean(Fused(squared_deviation, x, ValuesOf(mean))), mean_error * mean_error);
  if (!x.arithmetic->Admits("the variance as mean(x^2) - mean(x)^2, up to 2%"))
    return {mean, variance};
  const Bounded squares = Fused([](const auto& t) { return Settled(t * t); }, x);
  const Bounded one_pass_error = RadiiOf(Mean(squares) - mean * mean);
  const Bounded cap = ValuesOf(0.02 * (ValuesOf(variance) + epsilon));
  return {mean, Widened(variance, Min(one_pass_error, cap))};
}

// The variant's two products round relative to |x| and |mean|, and not to their difference.
Bounded Standardised(const Bounded& x, const Bounded& mean, const Bounded& deviation) {
  x.arithmetic->Admits("x s + (b - mean s), with the scale and deviation folded into s");
  const auto formula = [](const auto& t, const auto& centre, const auto& spread) {
    return Settled(WithRoundings(WithRoundings(t - centre, 1, t), 2, centre) / spread);
  };
  return OpenIfWild(Fused(formula, x, mean, deviation), mean);
}

Bounded Standardised(const Bounded& x, const Moments& moments, double epsilon) {
  return Standardised(x, moments.mean, Sqrt(moments.variance + epsilon));
}

// Folded in that way, the bias goes through one more rounding.
Bounded ScaleAndShift(const Bounded& normalised, const Bounded& scale, const Bounded& bias) {
  return Fused(
      [](const auto& t, const auto& s, const auto& b) { return WithRoundings(t * s + b, 1, b); },
      normalised, scale, bias);
}

// A row with an infinity has no finite statistics, and kernels differ in how they come to NaN.
Bounded OpenIfWild(const Bounded& y, const Bounded& statistic) {
  return OpenWhereWild(
      y, statistic, [](double v) { return std::isinf(v); }, "a row holds an infinity");
}

}  // namespace oprig::reference
