#include "harness/judge/block.h"

#include "reference/fast_elements.h"

namespace oprig {

Block::Block(const reference::Estimate& expected, const Tensor& actual, int64_t start)
    : first(start), size(std::min(kSize, actual.size() - start)) {
  const auto part = [&](Plane& plane) { return std::span(plane.data(), size); };
  ReadRanges(expected, first, {part(value), part(low), part(high)});
  reference::ReadFast(actual, first, part(got));
  if (expected.radius) {
    reference::ReadFast(*expected.radius, first, part(radius));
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
    const auto read = [&](const Tensor& tensor) {
      return actual.dtype() == DType::kUInt64 ? WideInt{tensor.data<uint64_t>()[first + i]}
                                              : WideInt{tensor.data<int64_t>()[first + i]};
    };
    wrong[i] =
        std::abs(static_cast<double>(read(expected.value) - read(actual))) > radius[i] ? 1 : 0;
  }
}

}  // namespace oprig
