// MaxPool and AveragePool. Where padding is not counted, more of it can stand for `ceil_mode`.
#include <algorithm>

#include "bridges/xnnpack/arguments.h"
#include "bridges/xnnpack/window.h"

namespace oprig::xnn {
namespace {

Window ReadPoolWindow(const Site& site) {
  const Window window = ReadForwardWindow(site);
  SupportedIf(window.h.kernel * window.w.kernel > 1, "a window of one cell");
  return window;
}

// `Bound` is the type in which the operator takes its output clamp.
template <auto create, auto setup, typename Bound>
Runner MaxPool(const Site& site) {
  SupportedIf(!site.node.HasOutput(1), "Indices: argmax pooling counts within the window");
  site.RefuseRequantising();
  const Window window = ReadPoolWindow(site);
  const auto& [h, w, flags] = window;
  const int64_t channels = site.Input(0).shape[1];
  const Operator op(site.pool, create, h.before, w.after, h.after, w.before, h.kernel, w.kernel,
                    h.stride, w.stride, h.dilation, w.dilation, channels, channels, channels,
                    Clamping<Bound>(site, site.bounds), flags);
  return [=](sdk::Io& io) { RunOnImage(site, io, op, setup, window); };
}

// The float operator never counts padding, and the quantised one always does.
void CheckPadding(const Site& site, const Window& window, bool counts) {
  const bool padded =
      std::ranges::any_of(site.node.Resolved<Ints>("pads"), [](int64_t pad) { return pad != 0; });
  SupportedIf(!padded || (site.Int("count_include_pad") != 0) == counts, "an average that ",
              counts ? "leaves out" : "counts", " padding");
  const Window given = ReadWindow(site);
  SupportedIf(!counts || (window.h.after <= given.h.after && window.w.after <= given.w.after),
              "an average that leaves out what ceil_mode adds");
}

template <auto create, auto setup, typename T>
Runner AveragePool(const Site& site) {
  const Window window = ReadPoolWindow(site);
  const auto& [h, w, flags] = window;
  CheckPadding(site, window, std::is_integral_v<T>);
  SupportedIf(h.Extent() == h.kernel && w.Extent() == w.kernel, "a dilated average");
  const int64_t channels = site.Input(0).shape[1];
  const Operator op(site.pool, create, h.before, w.after, h.after, w.before, h.kernel, w.kernel,
                    h.stride, w.stride, channels, channels, channels, InputToResult<T>(site),
                    flags);
  return [=](sdk::Io& io) { RunOnImage(site, io, op, setup, window); };
}

}  // namespace

// MaxPool clamps too, but ONNX leaves NaN open in an ordering, so that need not be declared.
Lowerings PoolLowerings() {
  constexpr unsigned kReal = kFloatUnit | kTakesBounds;
  constexpr unsigned kBytes = kQuantised | kTakesBounds;
  return {
      {"MaxPool", kF32, kReal,
       MaxPool<xnn_create_max_pooling2d_nhwc_f32, xnn_setup_max_pooling2d_nhwc_f32, float>},
      {"MaxPool", kF16, kReal,
       MaxPool<xnn_create_max_pooling2d_nhwc_f16, xnn_setup_max_pooling2d_nhwc_f16, float>},
      {"MaxPool", kS8, kBytes,
       MaxPool<xnn_create_max_pooling2d_nhwc_s8, xnn_setup_max_pooling2d_nhwc_s8, int8_t>},
      {"MaxPool", kU8, kBytes,
       MaxPool<xnn_create_max_pooling2d_nhwc_u8, xnn_setup_max_pooling2d_nhwc_u8, uint8_t>},
      {"AveragePool", kF32, kReal | kClamps,
       AveragePool<xnn_create_average_pooling2d_nhwc_f32, xnn_setup_average_pooling2d_nhwc_f32,
                   float>},
      {"AveragePool", kU8, kBytes,
       AveragePool<xnn_create_average_pooling2d_nhwc_qu8, xnn_setup_average_pooling2d_nhwc_qu8,
                   uint8_t>},
  };
}

}  // namespace oprig::xnn
