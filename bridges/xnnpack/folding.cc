#include "bridges/xnnpack/folding.h"

#include <algorithm>
#include <numeric>

#include "bridges/sdk/layout.h"

namespace oprig::xnn {

Folding::Folding(const Shape& shape, const Ints& axes, int64_t batch_rank) {
  const int64_t rank = std::ssize(shape);
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (!std::ranges::binary_search(axes, axis)) order_.push_back(axis);
  }
  order_.insert(order_.begin() + batch_rank, axes.begin(), axes.end());
  const Shape folded = sdk::Permuted(shape, order_);
  const int64_t first_channel = batch_rank + std::ssize(axes);
  batch_ = ElementCount(folded, 0, batch_rank);
  width_ = ElementCount(folded, batch_rank, first_channel);
  channels_ = ElementCount(folded, first_channel, rank);
}

Folding Folding::Innermost(const Shape& shape, const Ints& axes) {
  return {shape, axes, std::ssize(shape) - std::ssize(axes)};
}

Folding Folding::Image(const Shape& shape) {
  Ints spatial(shape.size() - 2);
  std::iota(spatial.begin(), spatial.end(), 2);
  return {shape, spatial, 1};
}

Tensor Folding::StageInput(const sdk::Io& io, const Value& input) const {
  return sdk::StageInput(io.Input(input.name), order_, input.name);
}

Tensor Folding::StageOutput(const Value& output) const {
  return sdk::StageOutput(output.dtype, sdk::Permuted(output.shape, order_), output.name);
}

void Folding::Unstage(const Tensor& staged, sdk::Io& io) const {
  Ints inverse(order_.size());
  for (size_t axis = 0; axis < order_.size(); ++axis) inverse[order_[axis]] = axis;
  sdk::Unstage(staged, inverse, io.AddOutput());
}

}  // namespace oprig::xnn
