// Conv and ConvTranspose. XNNPACK picks its depthwise kernels by itself, from the group's size.
#include "bridges/sdk/layout.h"
#include "bridges/xnnpack/window.h"

namespace oprig::xnn {
namespace {

// Both operators are created alike. `filters` is [group, output channel, kernel..., input channel].
template <typename Create>
Operator CreateConvolution(const Site& site, const sdk::Io& io, Create create, const Window& window,
                           const Tensor& filters) {
  const auto& [h, w, flags] = window;
  const int64_t groups = site.Int("group");
  const int64_t inputs = site.Input(0).shape[1];
  const int64_t outputs = site.Output().shape[1];
  const Data bias = site.node.HasInput(2) ? Data(site.Read(io, 2)) : Data();
  return Operator(site.pool, create, h.before, w.after, h.after, w.before, h.kernel, w.kernel,
                  h.stride, w.stride, h.dilation, w.dilation, groups, inputs / groups,
                  outputs / groups, inputs, outputs, Data(filters), bias, kNoMin<float>,
                  kNoMax<float>, flags);
}

template <auto create, auto setup>
Runner Conv(const Site& site) {
  const Window window = ReadForwardWindow(site);
  const auto op = FromWeights(site, [=](const sdk::Io& io) {
    const Tensor& w = site.Read(io, 1);
    return CreateConvolution(site, io, create, window,
                             sdk::StageInput(w, sdk::ChannelsLast(w.rank()), site.Input(1).name));
  });
  return [=](sdk::Io& io) { RunOnImage(site, io, op(io), setup, window); };
}

// XNNPACK's name for `output_padding`. It also makes up for negative padding at the end.
int64_t TakeAdjustment(WindowAxis& axis) {
  axis.after = std::max<int64_t>(axis.after, 0);
  const int64_t full = (axis.input - 1) * axis.stride + axis.Extent();
  const int64_t adjustment = axis.output - (full - axis.before - axis.after);
  SupportedIf(axis.before >= 0, "negative padding");
  SupportedIf(adjustment < axis.stride, "output padding of a stride or more");
  return adjustment;
}

template <auto create, auto setup>
Runner ConvTranspose(const Site& site) {
  Window window = ReadWindow(site);
  const int64_t more_rows = TakeAdjustment(window.h);
  const int64_t more_columns = TakeAdjustment(window.w);
  const auto op = FromWeights(site, [=](const sdk::Io& io) {
    const Tensor& w = site.Read(io, 1);
    const int64_t groups = site.Int("group");
    const Tensor grouped = w.Reshaped(
        {groups, w.shape()[0] / groups, w.shape()[1], window.h.kernel * window.w.kernel});
    return CreateConvolution(site, io, create, window,
                             sdk::StageInput(grouped, {0, 2, 3, 1}, site.Input(1).name));
  });
  return [=](sdk::Io& io) { RunOnImage(site, io, op(io), setup, window, more_rows, more_columns); };
}

}  // namespace

Lowerings ConvolutionLowerings() {
  constexpr unsigned kTraits = kFloatUnit | kClamps | kNarrowSums;
  return {
      {"Conv", kF32, kTraits,
       Conv<xnn_create_convolution2d_nhwc_f32, xnn_setup_convolution2d_nhwc_f32>},
      {"Conv", kF16, kTraits,
       Conv<xnn_create_convolution2d_nhwc_f16, xnn_setup_convolution2d_nhwc_f16>},
      {"ConvTranspose", kF32, kTraits,
       ConvTranspose<xnn_create_deconvolution2d_nhwc_f32, xnn_setup_deconvolution2d_nhwc_f32>},
      {"ConvTranspose", kF16, kTraits,
       ConvTranspose<xnn_create_deconvolution2d_nhwc_f16, xnn_setup_deconvolution2d_nhwc_f16>},
  };
}

}  // namespace oprig::xnn
