#include "bridges/xnnpack/window.h"

#include <algorithm>

namespace oprig::xnn {

Window ReadWindow(const Site& site) {
  const Shape& x = site.Input(0).shape;
  const Shape& y = site.Output().shape;
  const size_t rank = x.size() - 2;
  SupportedIf(rank <= 2, "a window of ", rank, " dimensions");
  for (const Shape* shape : {&x, &y}) {
    SupportedIf(ElementCount(*shape, 1, std::ssize(*shape)) > 0, "an empty image");
  }
  const auto read = [&](size_t axis) {
    const auto at = [&](const char* name, size_t index) {
      return site.node.Resolved<Ints>(name).at(index);
    };
    return WindowAxis{
        .input = x[axis + 2],
        .output = y[axis + 2],
        .kernel = at("kernel_shape", axis),
        .stride = at("strides", axis),
        .dilation = site.node.resolved.contains("dilations") ? at("dilations", axis) : 1,
        .before = at("pads", axis),
        .after = at("pads", axis + rank)};
  };
  return {.h = rank == 2 ? read(0) : WindowAxis(), .w = read(rank - 1)};
}

Window ReadForwardWindow(const Site& site) {
  Window window = ReadWindow(site);
  const bool same = site.node.Resolved<std::string>("auto_pad") == "SAME_UPPER";
  if (same) window.flags = XNN_FLAG_TENSORFLOW_SAME_PADDING;
  for (WindowAxis* axis : {&window.h, &window.w}) {
    // The padding that the last window needs; up to a stride more gives the same output.
    const int64_t needed =
        (axis->output - 1) * axis->stride + axis->Extent() - axis->input - axis->before;
    axis->after = std::clamp(axis->after, needed, needed + axis->stride - 1);
    if (same) axis->before = axis->after = 0;
    SupportedIf(axis->before >= 0 && axis->after >= 0, "negative padding");
  }
  return window;
}

}  // namespace oprig::xnn
