#include "harness/judge/comparison.h"

#include "core/elements.h"
#include "harness/judge/block.h"
#include "harness/judge/survey.h"

namespace oprig {

using reference::Estimate;
using reference::IsFinite;

bool IsFixed(const Question& question, const Estimate& derived) {
  return question.tolerance && (IsFloat(derived.dtype) || question.stored);
}

Estimate HeldTo(const Question& question, const Estimate& derived) {
  return IsFixed(question, derived) ? WithTolerance(derived, question.tolerance.value()) : derived;
}

Figures Compare(const Estimate& expected, const Tensor& actual) {
  return TakeSurvey(expected, actual, false).figures;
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
  const double limit = LooseRadius(squares / judged);
  double wide = 0;
#pragma omp simd reduction(+ : wide)
  for (int64_t i = 0; i < size; ++i) wide += (radius[i] > limit) & (radius[i] < kInf) ? 1 : 0;
  return wide > judged / 2;
}

}  // namespace oprig
