#include "reference/moments.h"

#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/reductions.h"

namespace oprig::reference {

// Variant: the one-pass variance, mean(x^2) - mean(x)^2. It cancels where the mean is large, and
// is admitted only up to 2% of the variance, which moves the output by 1%.
Moments MomentsOf(const Bounded& x, double epsilon) {
  const Bounded mean = Mean(x);
  // An error e in the mean is the same for every element, and so adds just e^2 to the variance.
  const Bounded deviation = x - ValuesOf(mean);
  const Bounded mean_error = RadiiOf(Settled(mean));
  const Bounded variance = Widened(Mean(deviation * deviation), mean_error * mean_error);
  const Bounded one_pass_error = RadiiOf(Mean(x * x) - mean * mean);
  const Bounded cap = ValuesOf(0.02 * (ValuesOf(variance) + epsilon));
  return {mean, Widened(variance, Min(one_pass_error, cap))};
}

// Variant: x s + (b - mean s), with s = scale / sqrt(variance + epsilon) folded in. Its two
// products round relative to |x| and |mean|, and not to their difference.
Bounded Centred(const Bounded& x, const Bounded& mean) {
  const double unit = x.arithmetic->Unit(x.arithmetic->compute);
  return Widened(x - mean, unit * Abs(ValuesOf(x)) + 2 * unit * Abs(ValuesOf(mean)));
}

// Folded in that way, the bias goes through one more rounding.
Bounded ScaleAndShift(const Bounded& normalised, const Bounded& scale, const Bounded& bias) {
  const double unit = bias.arithmetic->Unit(bias.arithmetic->compute);
  return Widened(normalised * scale + bias, unit * ValuesOf(bias));
}

// A row with an infinity has no finite statistics, and kernels differ in how they come to NaN.
Bounded OpenIfWild(const Bounded& y, const Bounded& statistic) {
  return OpenWhereWild(
      y, statistic, [](double v) { return std::isinf(v); }, "a row holds an infinity");
}

Bounded Standardised(const Bounded& x, const Moments& moments, double epsilon) {
  return OpenIfWild(Centred(x, moments.mean) / Sqrt(moments.variance + epsilon), moments.mean);
}

Estimate PerChannel(const Call& call, size_t input, const Estimate& x) {
  const Estimate& vector = call.Input(input);
  const int64_t channels = x.rank() > 1 ? x.dim(1) : 1;
  Require(vector.size() == channels, "input ", input, " needs ", channels,
          " elements, one for each channel, but has ", vector.size());
  Shape shape(std::max<int64_t>(x.rank() - 1, 1), 1);
  shape[0] = channels;
  return Reshaped(vector, shape);
}

// The mean is off zero, so that leaving it out shows. At the small scale the variance is near
// 100 times the default epsilon, so that a wrong epsilon shows too.
Domain RowsFrom(size_t input, int64_t length) {
  if (input > 0) return input == 1 ? Domain::Tame(-2, 2) : Domain::Tame(-1, 1);
  return {.low = -1.5,
          .high = 2.5,
          .run = length,
          .small = 1.0 / 32,
          .terms = length,
          .exact_partner = 0};
}

void DrawEpsilon(Draft& draft) { draft.Maybe("epsilon", draft.Pick({1e-6F, 1e-3F, 0.1F})); }

void DrawPerChannel(Draft& draft, const Shape& shape, int64_t length,
                    std::initializer_list<const char*> ports) {
  draft.Input(*ports.begin(), shape);
  for (const char* port : std::span(ports).subspan(1)) draft.Input(port, {length});
  DrawEpsilon(draft);
}

}  // namespace oprig::reference
