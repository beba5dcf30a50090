#include "reference/resize/filter.h"

#include <algorithm>

namespace oprig::reference {

// The triangle, or equation 4 of Keys, "Cubic convolution interpolation" (1981), factored.
double Weight(const Kernel& kernel, double x) {
  if (!kernel.cubic) return std::max(1 - x, 0.0);
  if (x <= 1) return (x - 1) * ((kernel.a + 2) * x * x - x - 1);
  return x < 2 ? kernel.a * (x - 1) * (x - 2) * (x - 2) : 0;
}

// The cubic's slope is a x (3x - 2) - 6x (1 - x) up to 1, and within |a| from there on.
double GreatestSlope(const Kernel& kernel) { return kernel.cubic ? 1.5 + std::abs(kernel.a) : 1; }

// The absolute error of evaluating one weight, in roundings. The distance, below 2, and 1 - x round
// once each. By Horner's rule on the cubic's outer piece at x = 2, where it cancels most, the six
// rounded steps reach the result as (8 + 20 + 12 + 12 + 4 + 4) |a|. The seven of the inner piece
// are at most |a| + 2 twice, |a| + 3 four times, and 1.
double WeightRoundings(const Kernel& kernel) {
  if (!kernel.cubic) return 2;
  const double a = std::abs(kernel.a);
  return std::max(60 * a, 6 * a + 17) + 2 * GreatestSlope(kernel);
}

namespace {

double DenominatorOf(double weight) {
  double denominator = 1;
  while (weight * denominator != std::floor(weight * denominator)) denominator *= 2;
  return denominator;
}

}  // namespace

Filter::Filter(const Arithmetic& arithmetic, const GridAxis& axis, const Kernel& kernel)
    : input(axis.input) {
  // Beyond this, float32 no longer tells one position from the next.
  constexpr int64_t kLongest = int64_t{1} << 24;
  Require(axis.output <= kLongest, "an interpolated axis is above the limit of ", kLongest);
  positions.resize(axis.output);
  // Even kernels for 16-bit floats find their positions in float32.
  const FloatFormat& format =
      arithmetic.compute == kFloat64Format ? kFloat64Format : kFloat32Format;
  const double unit = arithmetic.Unit(format);
  const bool exact = axis.Unchanged() || axis.ExactIn(format);
  const double stretch = kernel.antialias ? std::max(axis.from / axis.to, 1.0) : 1;
  const double support = kernel.cubic ? 2 : 1;
  const auto last = static_cast<double>(input - 1);
  const bool divides = kernel.antialias || kernel.exclude_outside;
  if (exact && !kernel.cubic && !divides) denominator = 1;

  for (int64_t x = 0; x < axis.output; ++x) {
    Position& position = positions[x];
    double centre = axis.Coordinate(x);
    // What lies outside a crop is replaced afterwards.
    if (axis.transform == Transform::kCrop) centre = std::clamp(centre, 0.0, last);
    // An error of the axis's whole length reaches every cell already.
    const double error = exact ? 0 : std::min(unit * axis.CoordinateError(x), last + 1);
    const double reach = support * stretch + error;
    Require(2 * reach * static_cast<double>(axis.output) <= static_cast<double>(kMaxElements),
            "the filter is above the limit of ", kMaxElements, " weights");
    double total = 0;
    double magnitude = 0;
    double counted = 0;
    // Variant: a coordinate beyond the edge is moved onto it, and so touches the edge's neighbours.
    for (auto cell = static_cast<int64_t>(std::ceil(std::min(centre, last) - reach));
         static_cast<double>(cell) <= std::max(centre, 0.0) + reach; ++cell) {
      if (kernel.exclude_outside && (cell < 0 || cell >= input)) continue;
      const double weight = Weight(kernel, std::abs(static_cast<double>(cell) - centre) / stretch);
      position.taps.push_back({std::clamp<int64_t>(cell, 0, input - 1), weight});
      total += weight;
      magnitude += std::abs(weight);
      counted += weight != 0 ? 1 : 0;
    }
    // Stretching rounds a distance four times: the scale, its reciprocal, the difference and their
    // product. The divisor moves with all the weights, and may then vanish.
    const double moved =
        GreatestSlope(kernel) * (error / stretch + (stretch > 1 ? 4 * unit * support : 0));
    const auto count = static_cast<double>(position.taps.size());
    const double least_total = divides ? std::abs(total) - count * moved : 1;
    if (!(least_total > 0)) {
      position = {.drift = kInf};
      continue;
    }
    position.drift = moved / least_total;
    for (Tap& tap : position.taps) {
      if (divides) tap.weight /= total;
      if (denominator < kInf) denominator = std::max(denominator, DenominatorOf(tap.weight));
    }
    const double own_gain = divides ? magnitude / std::abs(total) : magnitude;
    // A weight's error counts again through the divisor, as do that sum's additions, its
    // reciprocal and the product with it. Variant: a + t (b - a), which rounds |a| + |b| twice.
    const double evaluation = count * WeightRoundings(kernel) / least_total;
    roundings =
        std::max(roundings, 4 + (divides ? 2 * evaluation + count * own_gain + 2 : evaluation));
    terms = std::max(terms, counted);
    gain = std::max(gain, own_gain);
  }
}

}  // namespace oprig::reference
