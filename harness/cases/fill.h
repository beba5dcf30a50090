// Makes a tensor of any type from numbers, through a buffer that stays in the cache.
#pragma once

#include <algorithm>
#include <array>

#include "core/elements.h"
#include "core/graph.h"
#include "reference/fast_elements.h"

namespace oprig {

// T is double or WideInt. `draw` fills one stretch after another.
template <typename T, typename Draw>
Tensor FillStretches(const Value& value, Draw draw) {
  Tensor tensor(value.dtype, value.shape);
  std::array<T, 512> block;
  for (int64_t first = 0; first < tensor.size(); first += std::ssize(block)) {
    const std::span<T> part(block.data(), std::min(std::ssize(block), tensor.size() - first));
    draw(part);
    if constexpr (std::is_same_v<T, double>) {
      reference::WriteFast(part, first, tensor);
    } else {
      WriteElements(std::span<const T>(part), first, tensor);
    }
  }
  return tensor;
}

// `next` is called once for each element, in order.
template <typename T, typename Next>
Tensor Fill(const Value& value, Next next) {
  return FillStretches<T>(value, [&](std::span<T> part) {
    for (T& element : part) element = next();
  });
}

}  // namespace oprig
