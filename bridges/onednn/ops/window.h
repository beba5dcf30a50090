// A sliding window's geometry, in oneDNN's terms.
#pragma once

#include "bridges/onednn/lowering.h"

namespace oprig::onednn {

struct Window {
  Ints kernel;
  Ints strides;
  // The cells left out between two taps: ONNX's dilation less one.
  Ints gaps;
  Ints pads_before;
  Ints pads_after;
};

Window ReadWindow(const Lowering& op);

}  // namespace oprig::onednn
