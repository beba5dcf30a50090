#include "bridges/onednn/ops/window.h"

namespace oprig::onednn {

Window ReadWindow(const Lowering& op) {
  const Ints& kernel = op.List("kernel_shape");
  SupportedIf(kernel.size() <= 3, "oneDNN has at most 3 spatial axes");
  const Ints& pads = op.List("pads");
  const auto middle = pads.begin() + std::ssize(kernel);
  Ints gaps = op.List("dilations");
  for (int64_t& gap : gaps) --gap;
  return {kernel, op.List("strides"), gaps, {pads.begin(), middle}, {middle, pads.end()}};
}

}  // namespace oprig::onednn
