#include "harness/judge/picture.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/elements.h"
#include "harness/judge/block.h"
#include "harness/judge/diagnosis/diagnosis.h"

namespace oprig {
namespace {

using reference::Estimate;

double Ulps(DType dtype, double got, double value) {
  return std::abs(got - value) / (IsFloat(dtype) ? FormatOf(dtype).Ulp(value) : 1);
}

WorstElement Described(const std::string& name, const Estimate& expected, const Tensor& actual,
                       const Element& e, bool wrong) {
  const DType dtype = expected.dtype;
  const double error = e.actual - e.value;
  const double ulps = Ulps(dtype, e.actual, e.value);
  // Integers above 2^53 have digits that a double lacks.
  const auto text = [&](const std::string& otherwise) {
    return expected.exact() ? ElementText(expected.value, e.index) : otherwise;
  };
  const char* otherwise = e.low == -kInf && e.high == kInf ? "open" : "right";
  return {e.index,
          ElementName(name, actual.shape(), e.index),
          ElementText(actual, e.index),
          text(fmt::format("{:.9g}", e.value)),
          text(NumberText(e.low, dtype)),
          text(NumberText(e.high, dtype)),
          std::isnan(error) ? "" : fmt::format("{:+.3g}", error),
          std::isnan(ulps) ? "" : fmt::format("{:.3g}", ulps),
          wrong ? "wrong" : otherwise};
}

size_t BinOf(DType dtype, double got, double value) {
  constexpr size_t kBins = ErrorHistogram::kBins;
  if (got == value || (std::isnan(got) && std::isnan(value))) return 0;
  if (!std::isfinite(got) || !std::isfinite(value)) return kBins - 1;
  const double ulps = Ulps(dtype, got, value);
  size_t bin = 1;
  while (bin < kBins - 2 && ulps > 0.5 * static_cast<double>(uint64_t{1} << (2 * bin - 2))) ++bin;
  return bin;
}

ErrorHistogram CountErrors(const Estimate& expected, const Tensor& actual) {
  ErrorHistogram histogram;
  ForEachBlock(expected, actual, [&](const Block& block) {
    for (int64_t i = 0; i < block.size; ++i) {
      if (block.radius[i] == kInf) continue;
      auto& counts = block.wrong[i] != 0 ? histogram.wrong : histogram.right;
      ++counts[BinOf(expected.dtype, block.got[i], block.value[i])];
    }
  });
  return histogram;
}

}  // namespace

std::vector<WorstElement> FindWorst(const std::string& name, const Estimate& expected,
                                    const Tensor& actual) {
  constexpr size_t kShown = 8;
  struct Ranked {
    std::pair<bool, double> rank;
    Element element;
  };
  std::vector<Ranked> worst;
  ForEachBlock(expected, actual, [&](const Block& block) {
    for (int64_t i = 0; i < block.size; ++i) {
      const Element e{block.first + i, block.got[i], block.value[i], block.low[i], block.high[i]};
      const bool wrong = block.wrong[i] != 0;
      const double share = std::abs(e.actual - e.value) / block.radius[i];
      const std::pair rank(wrong, wrong ? Badness(e) : (share < kInf ? share : 0));
      if (worst.size() == kShown && rank <= worst.back().rank) continue;
      worst.insert(std::ranges::upper_bound(worst, rank, std::greater(), &Ranked::rank), {rank, e});
      if (worst.size() > kShown) worst.pop_back();
    }
  });
  std::vector<WorstElement> described;
  described.reserve(worst.size());
  for (const auto& [rank, element] : worst)
    described.push_back(Described(name, expected, actual, element, rank.first));
  return described;
}

Picture DrawPicture(const std::string& name, const Estimate& expected, const Tensor& actual) {
  // The plane then takes 768 bytes of a report at most.
  constexpr int64_t kAcross = 48;
  constexpr int64_t kDown = 16;
  return {name, actual.shape(), MapErrors(expected, actual, kAcross, kDown),
          CountErrors(expected, actual), FindWorst(name, expected, actual)};
}

std::string ElementName(const std::string& name, const Shape& shape, int64_t index) {
  return fmt::format("{}[{}]", name, fmt::join(Coordinates(index, shape), ","));
}

}  // namespace oprig
