#include "harness/judge/comparison.h"

#include "core/elements.h"
#include "harness/judge/block.h"

namespace oprig {
namespace {

using reference::Estimate;
using reference::IsFinite;

template <typename Ulp>
Figures Measure(const Block& block, double min_normal, const Ulp ulp_of) {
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
#pragma omp simd reduction(+ : wrong, open, count, signal, noise, cross, subnormal) reduction(max : max_abs, max_rel, max_ulp, bound_used)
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
  }
  return {block.size,
          static_cast<int64_t>(wrong),
          static_cast<int64_t>(open),
          max_abs,
          max_rel,
          max_ulp,
          bound_used,
          {count, signal, noise, cross},
          {},
          {},
          subnormal};
}

}  // namespace

bool IsFixed(const Question& question, const Estimate& derived) {
  return question.tolerance && (IsFloat(derived.dtype) || question.stored);
}

Estimate HeldTo(const Question& question, const Estimate& derived) {
  return IsFixed(question, derived) ? WithTolerance(derived, question.tolerance.value()) : derived;
}

Figures Compare(const Estimate& expected, const Tensor& actual) {
  Figures figures;
  if (IsFloat(actual.dtype())) figures.type_bits = FormatOf(actual.dtype()).FractionBits();
  ForEachBlock(expected, actual, [&](const Block& block) {
    if (!IsFloat(actual.dtype()))
      return figures.Merge(Measure(block, 0, [](double) { return 1.0; }));
    const FloatFormat format = FormatOf(actual.dtype());
    figures.Merge(Measure(block, format.min_normal, [format](double v) { return format.Ulp(v); }));
  });
  return figures;
}

void ForEachWrong(const Estimate& expected, const Tensor& actual,
                  const std::function<void(const Element&)>& visit) {
  ForEachBlock(expected, actual, [&](const Block& block) {
    for (int64_t i = 0; i < block.size; ++i) {
      if (block.wrong[i] != 0)
        visit({block.first + i, block.got[i], block.value[i], block.low[i], block.high[i]});
    }
  });
}

bool IsLoose(const Estimate& expected) {
  if (!expected.radius) return false;
  const bool wide_values = expected.value.dtype() == DType::kFloat64;
  const std::vector<double> widened =
      wide_values ? std::vector<double>() : ToDoubles(expected.value);
  const double* value = wide_values ? expected.value.data<double>() : widened.data();
  const double* radius = expected.radius->data<double>();
  const int64_t size = expected.size();
  double squares = 0;
  double judged = 0;
#pragma omp simd reduction(+ : squares, judged)
  for (int64_t i = 0; i < size; ++i) {
    const bool counts = IsFinite(value[i]) & (radius[i] < kInf);
    squares += counts ? value[i] * value[i] : 0;
    judged += counts ? 1 : 0;
  }
  // Outputs that are all zero, but for the least numbers, are still a sharp check.
  const double limit = std::max(std::sqrt(squares / judged) / 4, 0x1p-100);
  double wide = 0;
#pragma omp simd reduction(+ : wide)
  for (int64_t i = 0; i < size; ++i) wide += (radius[i] > limit) & (radius[i] < kInf) ? 1 : 0;
  return wide > judged / 2;
}

}  // namespace oprig
