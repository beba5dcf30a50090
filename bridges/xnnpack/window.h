// The sliding window of a convolution or pool, in XNNPACK's two dimensions.
#pragma once

#include "bridges/xnnpack/folding.h"
#include "bridges/xnnpack/lowering.h"

namespace oprig::xnn {

// The defaults are the height of a one-dimensional op.
struct WindowAxis {
  int64_t input = 1;
  int64_t output = 1;
  int64_t kernel = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t before = 0;
  int64_t after = 0;

  int64_t Extent() const { return (kernel - 1) * dilation + 1; }
};

struct Window {
  WindowAxis h;
  WindowAxis w;
  uint32_t flags = kNoFlags;
};

// The node's resolved attributes as they are. Throws Unsupported.
Window ReadWindow(const Site& site);

// For a window that slides over the input: SAME_UPPER is left to XNNPACK, which has a flag for
// it, and `ceil_mode` becomes padding at the end.
Window ReadForwardWindow(const Site& site);

// Runs an operator from NHWC to NHWC. `extra` goes between the input's size and its data.
template <typename Setup, typename... Extra>
void RunOnImage(const Site& site, sdk::Io& io, const Operator& op, Setup setup,
                const Window& window, Extra... extra) {
  const Folding image = Folding::Image(site.Input(0).shape);
  const Tensor x = image.StageInput(io, site.Input(0));
  const Tensor y = image.StageOutput(site.Output());
  op.Run(setup, image.batch(), window.h.input, window.w.input, extra..., Data(x), Data(y));
  image.Unstage(y, io);
}

}  // namespace oprig::xnn
