#include "harness/judge/survey.h"

#include "harness/judge/block.h"
#include "harness/judge/tame_stretch.h"

namespace oprig {
namespace {

template <typename Ulp>
Survey Measure(const Block& block, double min_normal, const Ulp ulp_of) {
  double wrong = 0;
  double open = 0;
  double max_abs = 0;
  double max_rel = 0;
  double max_ulp = 0;
  double bound_used = 0;
  double count = 0;
  double signal = 0;
  double noise = 0;
  double cross = 0;
  double subnormal = 0;
  double widest = 0;
#pragma omp simd reduction(+ : wrong, open, count, signal, noise, cross, subnormal) reduction(max : max_abs, max_rel, max_ulp, bound_used, widest)
  for (int64_t i = 0; i < block.size; ++i) {
    const double size = std::abs(block.value[i]);
    const double difference = std::abs(block.got[i] - block.value[i]);
    const bool counts = (difference < kInf) & (block.radius[i] < kInf);
    const double error = counts ? difference : 0;
    const double ulp = ulp_of(counts ? size : 1);
    const double relative = counts & (size > 0) ? error / size : 0;
    const double ulps = error / ulp;
    const double share = counts ? 2 * error / (2 * block.radius[i] + ulp) : 0;
    const double value = counts ? block.value[i] : 0;
    count += counts ? 1 : 0;
    signal += value * value;
    subnormal += (value != 0) & (size < min_normal) ? min_normal * min_normal - value * value : 0;
    noise += error * error;
    cross += value * (counts ? block.got[i] - block.value[i] : 0);
    wrong += block.wrong[i];
    open += block.radius[i] < kInf ? 0 : 1;
    max_abs = error > max_abs ? error : max_abs;
    max_rel = relative > max_rel ? relative : max_rel;
    max_ulp = ulps > max_ulp ? ulps : max_ulp;
    bound_used = share > bound_used ? share : bound_used;
    const double radius = block.radius[i] < kInf ? block.radius[i] : 0;
    widest = radius > widest ? radius : widest;
  }
  return {{block.size,
           static_cast<int64_t>(wrong),
           static_cast<int64_t>(open),
           max_abs,
           max_rel,
           max_ulp,
           bound_used,
           {count, signal, noise, cross},
           {},
           {},
           subnormal},
          {},
          widest};
}

Survey SurveyOf(const Block& block, DType dtype) {
  if (!IsFloat(dtype)) return Measure(block, 0, [](double) { return 1.0; });
  const FloatFormat format = FormatOf(dtype);
  return Measure(block, format.min_normal, [format](double v) { return format.Ulp(v); });
}

}  // namespace

// Outputs that are all zero, but for the least numbers, are still a sharp check.
double LooseRadius(double mean_square) { return std::max(std::sqrt(mean_square) / 4, 0x1p-100); }

void Survey::Merge(const Survey& other) {
  figures.Merge(other.figures);
  moments.Merge(other.moments);
  widest = std::max(widest, other.widest);
}

// IsLoose sums at least these squares, over at most so many elements.
bool Survey::IsSurelySharp() const {
  return widest <= LooseRadius(figures.power.signal / static_cast<double>(figures.elements));
}

Survey TakeSurvey(const reference::Estimate& expected, const Tensor& actual, bool with_moments) {
  static_assert(kStretchSize % Block::kSize == 0);
  Survey all;
  if (IsFloat(actual.dtype())) all.figures.type_bits = FormatOf(actual.dtype()).FractionBits();
  // NaNs and faults come in crowds, so after one the quick way is not tried.
  bool calm = true;
  for (int64_t first = 0; first < actual.size(); first += kStretchSize) {
    const int64_t size = std::min(kStretchSize, actual.size() - first);
    std::optional<Survey> stretch =
        calm ? SurveyIfTame(expected, actual, first, size, with_moments, all.figures.bound_used)
             : std::nullopt;
    if (!stretch) {
      stretch.emplace();
      for (int64_t start = first; start < first + size; start += Block::kSize) {
        const Block block(expected, actual, start);
        stretch->Merge(SurveyOf(block, actual.dtype()));
        if (with_moments) AddMoments(block, expected, stretch->moments);
      }
      calm =
          stretch->figures.wrong == 0 && stretch->figures.power.count == static_cast<double>(size);
    }
    all.Merge(*stretch);
  }
  return all;
}

}  // namespace oprig
