// The sliding window of convolutions and pools: its attributes, and which inputs it covers.
#pragma once

#include <vector>

#include "reference/definition/op.h"

namespace oprig::reference {

// All of these are over the spatial axes alone.
struct Window {
  Shape input;
  Shape kernel;
  Shape output;
  Ints strides;
  Ints dilations;
  // All the beginnings, then all the ends.
  Ints pads;
  // Whether the window slides over the output, as in ConvTranspose.
  bool transposed = false;

  // Negative entries of a tap table: padding, and beyond it, where `ceil_mode` can reach.
  static constexpr int32_t kPadding = -1;
  static constexpr int32_t kBeyond = -2;

  // For each tap of the kernel, a row with the input offset that it reads for each of the `count`
  // output positions from `first` on.
  std::vector<int32_t> Taps(int64_t first, int64_t count) const;
};

// The dimensions after batch and channel.
Shape Spatial(const Shape& shape);
Shape WithSpatial(int64_t batch, int64_t channels, const Shape& spatial);

// Reads and resolves strides, dilations, pads, auto_pad and, if the op has them, ceil_mode,
// output_padding and output_shape.
Window ReadWindow(Call& call, Shape input, Shape kernel);
Window ReadTransposedWindow(Call& call, Shape input, Shape kernel);

// auto_pad, pads, strides and dilations.
std::vector<Attr> WindowAttrs(int dilations_since = 0);
// The same without auto_pad.
std::vector<Attr> ExplicitWindowAttrs(int dilations_since = 0);

// Sets those attributes, and returns an input and a kernel that fit them.
Window DrawWindow(Draft& draft, bool pads_below_kernel);
// The output of such a window, where the op has neither auto_pad nor ceil_mode.
Shape FittedOutput(const Window& window);

}  // namespace oprig::reference
