#include "reference/step_choice.h"

#include <algorithm>
#include <numeric>

#include "core/elements.h"

namespace oprig::reference {
namespace {

// Zero points stray by this share of the type's range: far enough that one which is ignored or
// misplaced shows. Those of data stray less, since their products add up along a sum.
constexpr double kResultSpread = 1.0 / 8;
constexpr double kDataSpread = 1.0 / 32;

// The finite ones among a few thousand elements, evenly spaced. The last bits of an earlier node's
// result depend on the CPU, and what is drawn should not, so they are dropped.
std::vector<double> Sample(const Estimate& x) {
  std::vector<double> sample;
  for (int64_t i = 0; i < x.size() && HasData(x); i += x.size() / 4096 * 2 + 1) {
    double value = 0;
    ReadElements(x.value, i, {&value, 1});
    value = kTf32Format.Round(value);
    if (IsFinite(value)) sample.push_back(value);
  }
  return sample;
}

template <typename Next>
Tensor Filled(const Estimate& like, const Next& next) {
  std::vector<double> values(like.size());
  std::ranges::generate(values, next);
  return FromDoubles(like.dtype, like.shape(), values);
}

Tensor Scales(const Estimate& scale, double usual, bool powers, Random& random) {
  const bool whole = !IsFloat(scale.dtype);
  const double least = whole ? 1 : FormatOf(scale.dtype).min_normal;
  const double greatest = whole ? 0x1p30 : FormatOf(scale.dtype).max;
  return Filled(scale, [&] {
    const double drawn = usual * (0.75 + 0.75 * random.Unit());
    const double value = std::clamp(powers ? kE8M0Format.Round(drawn) : drawn, least, greatest);
    return whole ? std::floor(value) : value;
  });
}

}  // namespace

double TypicalSize(const Estimate& x) {
  std::vector<double> sizes = Sample(x);
  std::erase(sizes, 0.0);
  for (double& size : sizes) size = std::abs(size);
  std::ranges::sort(sizes);
  return sizes.empty() ? 1 : sizes[sizes.size() / 2];
}

Room RoomOf(DType dtype, const Estimate* zero_point) {
  if (IsFloat(dtype)) return {FormatOf(dtype).max, FormatOf(dtype).max};
  const auto lowest = static_cast<double>(Lowest(dtype));
  const auto highest = static_cast<double>(Highest(dtype));
  const double range = highest - lowest;
  const std::vector<double> zeros = zero_point != nullptr ? Sample(*zero_point) : std::vector{0.0};
  if (zeros.empty()) return {range * (0.5 - kResultSpread), range * (0.5 - kResultSpread)};
  const double middle = std::midpoint(std::ranges::min(zeros), std::ranges::max(zeros));
  const auto counted = [&](double steps) { return steps >= range / 8 ? steps : 0; };
  return {counted(middle - lowest), counted(highest - middle)};
}

Tensor ChooseZeroPoints(const Estimate& zero_point, const Estimate* data, Random& random) {
  const DType dtype = zero_point.dtype;
  if (IsFloat(dtype) || dtype == DType::kInt32) return Filled(zero_point, [] { return 0.0; });
  const auto lowest = static_cast<double>(Lowest(dtype));
  const auto highest = static_cast<double>(Highest(dtype));
  const std::vector<double> sample = data != nullptr ? Sample(*data) : std::vector<double>();
  const double centre = sample.empty() ? (lowest + highest) / 2
                                       : std::accumulate(sample.begin(), sample.end(), 0.0) /
                                             static_cast<double>(sample.size());
  const double spread =
      std::max((highest - lowest) * (data != nullptr ? kDataSpread : kResultSpread), 1.0);
  return Filled(zero_point, [&] {
    return std::clamp(std::floor(centre + spread * (2 * random.Unit() - 1) + 0.5), lowest, highest);
  });
}

Tensor ChooseScales(const Estimate& scale, double usual, Random& random) {
  return Scales(scale, usual, random.Chance(0.25), random);
}

Tensor ChooseScales(const Estimate& scale, const Estimate& real, Room room, Random& random) {
  // Eight medians are 5.4 deviations of normal data.
  const double outlier = 8 * TypicalSize(real);
  double usual = 0;
  bool whole = true;
  for (const double x : Sample(real)) {
    const double steps = x < 0 ? room.below : room.above;
    if (steps > 0) usual = std::max(usual, std::min(std::abs(x), outlier) / steps);
    whole &= x == std::floor(x);
  }
  return Scales(scale, usual > 0 ? usual : 1, whole || random.Chance(0.25), random);
}

Tensor ChooseBias(const Estimate& bias, double size, Random& random) {
  const auto most = static_cast<int64_t>(std::clamp(size, 1.0, 0x1p30));
  return Filled(bias, [&] { return static_cast<double>(random.Between(-most, most)); });
}

}  // namespace oprig::reference
