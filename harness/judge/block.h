// A stretch of a device's output beside the reference's ranges. For this folder's loops.
#pragma once

#include <array>

#include "reference/estimate.h"

namespace oprig {

// It fits the first-level cache.
struct Block {
  static constexpr int64_t kSize = 512;
  using Plane = std::array<double, kSize>;

  // `actual` has the estimate's type and shape.
  Block(const reference::Estimate& expected, const Tensor& actual, int64_t start);

  int64_t first;
  int64_t size;
  // `wrong` is 1 or 0.
  alignas(64) Plane got, value, radius, low, high, wrong;
};

template <typename Visitor>
void ForEachBlock(const reference::Estimate& expected, const Tensor& actual, const Visitor& visit) {
  for (int64_t first = 0; first < actual.size(); first += Block::kSize)
    visit(Block(expected, actual, first));
}

}  // namespace oprig
