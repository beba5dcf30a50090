#include "harness/judge/scatter.h"

#include <fmt/format.h>

namespace oprig {
namespace {

// ln(10^10). The tests have five tails between them, and a case has one probe of drawn data, so a
// night of a million cases has a false alarm less than once in a thousand nights.
constexpr double kSurprise = 23;

}  // namespace

void ErrorMoments::Merge(const ErrorMoments& other) {
  count += other.count;
  sum += other.sum;
  outward += other.outward;
  squares += other.squares;
  common += other.common;
}

bool HasScatter(const reference::Estimate& expected) {
  return expected.scatter.share < 1 && expected.radius && IsFloat(expected.dtype) &&
         expected.size() > 0;
}

// Only what the store's rounding cannot explain counts as error. That rounding is biased wherever
// values crowd within a few ulps, as they do among the subnormals or around a large addend.
void AddMoments(const Block& block, const reference::Estimate& expected, ErrorMoments& all) {
  const reference::Scatter scatter = expected.scatter;
  const FloatFormat format = FormatOf(expected.dtype);
  double count = 0;
  double sum = 0;
  double outward = 0;
  double squares = 0;
  double common = 0;
#pragma omp simd reduction(+ : count, sum, outward, squares, common)
  for (int64_t i = 0; i < block.size; ++i) {
    const double error = block.got[i] - block.value[i];
    const double allowed = scatter.share * block.radius[i];
    const bool counts = (std::abs(error) < kInf) & (allowed > 0) & (allowed < kInf);
    const double beyond = std::max(std::abs(error) - format.Ulp(block.got[i]) / 2, 0.0);
    const double z = counts ? std::copysign(beyond, error) / allowed : 0;
    count += counts ? 1 : 0;
    sum += z;
    outward += block.value[i] < 0 ? -z : z;
    squares += z * z;
    common += counts ? scatter.common * std::abs(block.value[i]) / allowed : 0;
  }
  all.Merge({count, sum, outward, squares, common});
}

// Every element is in range, so |z| is at most 1 / share, and its mean square is at most 1. The
// limits are Chernoff's bound for the squares and Bernstein's for the sums.
std::optional<Finding> CheckScatter(const reference::Estimate& expected, const ErrorMoments& z) {
  if (!HasScatter(expected)) return std::nullopt;
  const double reach = 1 / expected.scatter.share;
  const double a = kSurprise * reach * reach / z.count;
  const double mean_square = z.squares / z.count;
  const double limit = z.common + std::sqrt(2 * kSurprise * z.count) + 2 * kSurprise * reach / 3;
  if (std::abs(z.outward) > limit) {
    return Finding{
        "factor",
        fmt::format("the errors lean {} 0, by {:.1f} times what rounding and chance allow",
                    z.outward > 0 ? "away from" : "toward", std::abs(z.outward) / limit)};
  }
  if (std::abs(z.sum) > limit) {
    return Finding{"offset",
                   fmt::format("the errors lean {}, by {:.1f} times what rounding and chance allow",
                               z.sum > 0 ? "up" : "down", std::abs(z.sum) / limit)};
  }
  if (mean_square > 1 + (a + std::sqrt(a * a + 8 * a)) / 2) {
    return Finding{
        "", fmt::format("the errors' RMS is {:.1f} times what the declared arithmetic allows",
                        std::sqrt(mean_square))};
  }
  return std::nullopt;
}

}  // namespace oprig
