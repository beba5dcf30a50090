// Why some steps of a quantised output are one off. Any slight fault does that to the values near a
// tie, so the evidence is in which of them moved, and which way.
#include <fmt/format.h>

#include <algorithm>

#include "core/elements.h"
#include "harness/judge/diagnosis/declaration.h"
#include "harness/judge/diagnosis/hypothesis.h"

namespace oprig {
namespace {

constexpr const char* kOneStepOff = "each is one step off, which another rounding would admit";

struct Factors {
  double least = 0;
  double most = kInf;
  int64_t wrong = 0;
};

// For each of `groups` slices, the factors that take all its real values to the device's steps.
std::vector<Factors> FactorsOf(const Failure& failure, const Errors& errors, int64_t stride,
                               int64_t groups) {
  const reference::Estimate& real = failure.real.value();
  const Quantisation& quant = failure.output().quant.value();
  const std::vector<double> reals = ToDoubles(real.value);
  const auto lowest = static_cast<double>(Lowest(failure.actual.dtype()));
  const auto highest = static_cast<double>(Highest(failure.actual.dtype()));
  const auto zero = static_cast<double>(quant.zero_point.front());
  std::vector<Factors> all(groups);
  for (int64_t i = 0; i < errors.size(); ++i) {
    if (errors.IsOpen(i)) continue;
    Factors& factors = all[i / stride % groups];
    const double got = errors.got[i];
    const double steps = reals[i] / quant.scale.front();
    const double reach = 0.5 + RadiusAt(real, i) / quant.scale.front();
    const double low = got == lowest ? -kInf : got - zero - reach;
    const double high = got == highest ? kInf : got - zero + reach;
    factors.wrong += errors.Fits(i, got) ? 0 : 1;
    if (steps == 0) {
      if (!errors.Fits(i, got)) factors.least = kInf;
      continue;
    }
    factors.least = std::max(factors.least, std::min(low / steps, high / steps));
    factors.most = std::min(factors.most, std::max(low / steps, high / steps));
  }
  return all;
}

// No declaration is offered: a short multiplier and a wrong scale give the same steps.
Findings OtherMultiplier(const Failure& failure, const Errors& errors) {
  // A factor can be chosen to suit an error or two.
  constexpr int64_t kErrorsForEach = 4;
  const std::optional<Quantisation>& quant = failure.output().quant;
  if (!failure.real || !quant || quant->axis) return {};
  const auto exists = [](const Factors& f) { return f.least <= f.most && f.most < kInf; };
  if (const Factors f = FactorsOf(failure, errors, 1, 1).front(); exists(f)) {
    return {{"scale", fmt::format("matches if the results are multiplied by {:.4f} before rounding",
                                  (f.least + f.most) / 2)}};
  }
  const Ints strides = Strides(errors.shape);
  for (size_t axis = 0; axis < strides.size(); ++axis) {
    const auto slices = FactorsOf(failure, errors, strides[axis], errors.shape[axis]);
    const int64_t used = std::ranges::count_if(slices, [](auto& f) { return f.wrong > 0; });
    if (failure.figures.wrong < kErrorsForEach * used ||
        !std::ranges::all_of(slices, [&](auto& f) { return f.wrong == 0 || exists(f); }))
      continue;
    return {{"scale", Cat("matches if each slice along axis ", axis,
                          " is multiplied by a factor of its own before rounding")}};
  }
  return {};
}

// Whether all errors lead up, or away from one point, which need not be known: a zero point may be
// an input.
bool LeadOutward(const Errors& errors) {
  double least_raised = kInf;
  double greatest_lowered = -kInf;
  for (const int64_t i : errors.wrong) {
    if (errors.got[i] > errors.value[i]) {
      least_raised = std::min(least_raised, errors.value[i]);
    } else {
      greatest_lowered = std::max(greatest_lowered, errors.value[i]);
    }
  }
  return least_raised < kInf && greatest_lowered <= least_raised;
}

// A rounding strikes values of all sizes alike. This is whether the wrong ones are further from the
// middle than the others are, by two standard errors.
bool FavoursLargeValues(const Errors& errors) {
  std::vector<double> values = errors.value;
  std::ranges::sort(values);
  const double middle = values[values.size() / 2];
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (const double value : values) {
    // What is clamped is not rounded.
    if (value == values.front() || value == values.back()) continue;
    count += 1;
    sum += std::abs(value - middle);
    squares += (value - middle) * (value - middle);
  }
  const double mean = sum / count;
  double excess = 0;
  for (const int64_t i : errors.wrong) excess += std::abs(errors.value[i] - middle) - mean;
  const auto wrong = static_cast<double>(errors.wrong.size());
  return !(excess <= 2 * std::sqrt(wrong * (squares / count - mean * mean)));
}

}  // namespace

Findings FindRequantisation(const Failure& failure, const Errors& errors, bool leaning) {
  const Figures& figures = failure.figures;
  if (figures.max_abs > 1 || figures.wrong < kFewestErrors) return {};
  if (Findings scale = OtherMultiplier(failure, errors); !scale.empty()) return scale;
  if (leaning || FavoursLargeValues(errors)) return {};
  // Truncation moves half of the values that are not clamped, and its ranges admit one side only.
  if (4 * figures.wrong >= figures.elements - figures.open) return FindTruncatedSteps(failure);
  // The first of two roundings makes ties of values just short of one, and the second takes all
  // ties up, or all away from 0.
  if (!LeadOutward(errors)) return {};
  return Advised(failure, kOneStepOff, {"requantise", "requantise", "twice"});
}

Findings FindTruncatedSteps(const Failure& failure) {
  return Advised(failure, kOneStepOff, {"requantise", "requantise", "truncate"});
}

}  // namespace oprig
