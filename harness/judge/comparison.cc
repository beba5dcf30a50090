#include "harness/judge/comparison.h"

#include <array>

#include "core/elements.h"

namespace oprig {
namespace {

using reference::Estimate;
using reference::IsFinite;

// A stretch of both tensors that fits the first-level cache.
class Block {
 public:
  static constexpr int64_t kSize = 512;

  Block(const Estimate& expected, const Tensor& actual, int64_t first)
      : size(std::min(kSize, actual.size() - first)) {
    const auto part = [&](Plane& plane) { return std::span(plane.data(), size); };
    ReadRanges(expected, first, {part(value), part(low), part(high)});
    ReadElements(actual, first, part(got));
    if (expected.radius) {
      ReadElements(*expected.radius, first, part(radius));
    } else {
      std::ranges::fill(part(radius), 0);
    }
    for (int64_t i = 0; i < size; ++i) {
      const bool inside = (got[i] >= low[i]) & (got[i] <= high[i]);
      const bool both_nan = std::isnan(got[i]) & std::isnan(value[i]);
      wrong[i] = inside | both_nan | (radius[i] == kInf) ? 0 : 1;
    }
    // Integers above 2^53 can differ and yet be the same double.
    if (IsFloat(actual.dtype()) || expected.value.dtype() != actual.dtype() ||
        ByteSize(actual.dtype()) != 8)
      return;
    for (int64_t i = 0; i < size; ++i) {
      const bool differs =
          expected.value.data<int64_t>()[first + i] != actual.data<int64_t>()[first + i];
      if (differs && radius[i] == 0) wrong[i] = 1;
    }
  }

  using Plane = std::array<double, kSize>;
  int64_t size;
  Plane got, value, radius, low, high, wrong;
};

template <typename Ulp>
Figures Measure(const Block& block, const Ulp ulp_of) {
  double wrong = 0;
  double open = 0;
  double max_abs = 0;
  double max_rel = 0;
  double max_ulp = 0;
  double bound_used = 0;
#pragma omp simd reduction(+ : wrong, open) reduction(max : max_abs, max_rel, max_ulp, bound_used)
  for (int64_t i = 0; i < block.size; ++i) {
    const double size = std::abs(block.value[i]);
    const double difference = std::abs(block.got[i] - block.value[i]);
    const bool counts = (difference < kInf) & (block.radius[i] < kInf);
    const double error = counts ? difference : 0;
    const double ulp = ulp_of(counts ? size : 1);
    const double relative = counts & (size > 0) ? error / size : 0;
    const double ulps = error / ulp;
    const double share = counts ? 2 * error / (2 * block.radius[i] + ulp) : 0;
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
          bound_used};
}

}  // namespace

void Figures::Merge(const Figures& other) {
  elements += other.elements;
  wrong += other.wrong;
  open += other.open;
  // A quotient may overflow, and reports hold only finite numbers.
  const auto raise = [](double& figure, double to) {
    figure = std::max(figure, std::min(to, kFloat64Format.max));
  };
  raise(max_abs, other.max_abs);
  raise(max_rel, other.max_rel);
  raise(max_ulp, other.max_ulp);
  raise(bound_used, other.bound_used);
}

Figures Compare(const Estimate& expected, const Tensor& actual) {
  const auto bits = [](const Tensor& t) {
    return std::string_view(t.data<char>(), t.bytes().size());
  };
  if (expected.exact() && bits(expected.value) == bits(actual)) {
    return {.elements = actual.size()};
  }
  Figures figures;
  for (int64_t first = 0; first < actual.size(); first += Block::kSize) {
    const Block block(expected, actual, first);
    figures.Merge(IsFloat(actual.dtype()) ? Measure(block, [format = FormatOf(actual.dtype())](
                                                               double v) { return format.Ulp(v); })
                                          : Measure(block, [](double) { return 1.0; }));
  }
  return figures;
}

void ForEachWrong(const Estimate& expected, const Tensor& actual,
                  const std::function<void(const Element&)>& visit) {
  for (int64_t first = 0; first < actual.size(); first += Block::kSize) {
    const Block block(expected, actual, first);
    for (int64_t i = 0; i < block.size; ++i) {
      if (block.wrong[i] != 0)
        visit({first + i, block.got[i], block.value[i], block.low[i], block.high[i]});
    }
  }
}

bool IsLoose(const Estimate& expected) {
  if (!expected.radius || expected.value.dtype() != DType::kFloat64) return false;
  const double* value = expected.value.data<double>();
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
