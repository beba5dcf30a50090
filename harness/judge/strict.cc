#include "harness/judge/strict.h"

#include <fmt/format.h>

#include "core/elements.h"
#include "harness/judge/block.h"

namespace oprig {

std::optional<Finding> CheckStrictly(const Graph& graph, const reference::Estimate& expected,
                                     const Tensor& actual) {
  if (!IsFloat(expected.dtype)) return std::nullopt;
  const reference::Limits& limits = expected.limits;
  // Elements that were only moved keep their bits.
  const bool signed_zeros = limits.signed_zeros || expected.exact();
  std::optional<Finding> finding;
  ForEachBlock(expected, actual, [&](const Block& block) {
    for (int64_t i = 0; i < block.size && !finding; ++i) {
      const double got = block.got[i];
      const bool outside = got < limits.least || got > limits.greatest;
      const bool other_zero = signed_zeros && got == 0 && block.value[i] == 0 &&
                              std::signbit(got) != std::signbit(block.value[i]);
      if (block.radius[i] == kInf || !(outside || other_zero)) continue;
      const std::string element =
          fmt::format("[{}] = {}", Join(Coordinates(block.first + i, actual.shape()), ","),
                      NumberText(got, actual.dtype()));
      finding =
          outside
              ? Finding{"range", fmt::format("{}, but {} goes from {} to {}", element,
                                             graph.nodes.back().op, limits.least, limits.greatest)}
              : Finding{"zero_sign", fmt::format("{}, expected {}", element,
                                                 NumberText(block.value[i], actual.dtype()))};
    }
  });
  return finding;
}

}  // namespace oprig
