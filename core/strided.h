// Strided copies: transposes, broadcasts, slices and layout changes, for any element type.
#pragma once

#include "core/tensor.h"

namespace oprig {

// Element `index` of `shape` is the source's element `offset + index . strides`.
struct View {
  Shape shape;
  Ints strides;
  int64_t offset = 0;
};

// Axis i of the view is axis `order[i]` of the source.
View PermutedView(const Shape& from, const Ints& order);
View BroadcastView(const Shape& from, const Shape& to);

// Writes the view's elements densely. `to` has the view's size and the source's type.
void CopyView(const Tensor& from, const View& view, Tensor& to);

// Shares the source's bytes where the view is dense.
Tensor Materialise(const Tensor& from, const View& view);

}  // namespace oprig
