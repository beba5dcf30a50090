#include "reference/bounded/standardising.h"

#include "reference/bounded/functions.h"
#include "reference/bounded/fused.h"
#include "reference/bounded/reductions.h"

namespace oprig::reference {

namespace {

// The one-pass variance cancels where the mean is large. It is admitted only up to 2% of the
// variance, which moves the output by 1%.
Bounded VarianceAbout(const Bounded& x, const Bounded& mean, double epsilon) {
  const auto squared_deviation = [](const auto& t, const auto& centre) {
    const auto deviation = t - centre;
    return Settled(deviation * deviation);
  };
  Bounded variance = Mean(Fused(squared_deviation, x, ValuesOf(mean)));
  if (!x.arithmetic->Admits("the variance as mean(x^2) - mean(x)^2, up to 2%")) return variance;
  const Bounded squares = Fused([](const auto& t) { return Settled(t * t); }, x);
  const Bounded one_pass_error = RadiiOf(Mean(squares) - mean * mean);
  const Bounded cap = ValuesOf(0.02 * (ValuesOf(variance) + epsilon));
  return Widened(variance, Min(one_pass_error, cap));
}

}  // namespace

// An error e in the mean is the same for every element, and so adds just e^2 to the variance. That
// only shrinks a quotient toward 0. At 3/4 of the variance the deviation's range reaches down to
// half, where the quotient's takes in 0 already, so more is not needed.
Moments MomentsOf(const Bounded& x, double epsilon) {
  // Even a strict judge lets a mean that happens to be exact be off by one rounding, which is no
  // more than half an ulp of the inputs.
  const Arithmetic& arithmetic = *x.arithmetic;
  const Bounded mean = Widened(Mean(x), Constant(arithmetic, arithmetic.Tiny(arithmetic.compute)));
  const Bounded variance = VarianceAbout(x, mean, epsilon);
  const Bounded mean_error = RadiiOf(Settled(mean));
  const Bounded excess = ValuesOf(mean_error * mean_error);
  const Bounded enough = ValuesOf(0.75 * (ValuesOf(variance) + epsilon));
  return {mean, Widened(variance, excess), Sqrt(Widened(variance, Min(excess, enough)) + epsilon)};
}

Bounded Standardised(const Bounded& x, const Moments& moments) {
  return Standardised(x, moments.mean, moments.deviation);
}

// The variant's two products round relative to |x| and |mean|, and not to their difference.
Bounded Standardised(const Bounded& x, const Bounded& mean, const Bounded& deviation) {
  x.arithmetic->Admits("x s + (b - mean s), with the scale and deviation folded into s");
  const auto formula = [](const auto& t, const auto& centre, const auto& spread) {
    return Settled(WithRoundings(WithRoundings(t - centre, 1, t), 2, centre) / spread);
  };
  return OpenIfWild(Fused(formula, x, mean, deviation), mean);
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
