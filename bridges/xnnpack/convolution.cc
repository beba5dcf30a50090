// Conv and ConvTranspose. XNNPACK picks its depthwise kernels by itself, from the group's size.
#include "bridges/sdk/layout.h"
#include "bridges/xnnpack/arguments.h"
#include "bridges/xnnpack/window.h"

namespace oprig::xnn {
namespace {

// Both operators are created alike. `filters` is [group, output channel, kernel..., input channel].
template <Family family, typename Create>
Operator CreateConvolution(const Site& site, const sdk::Io& io, Create create, const Window& window,
                           const Tensor& filters) {
  const auto& [h, w, flags] = window;
  const int64_t groups = site.Int("group");
  const int64_t inputs = site.Input(0).shape[1];
  const int64_t outputs = site.Output().shape[1];
  const Data bias = site.node.HasInput(2) ? Data(site.Read(io, 2)) : Data();
  const Weights weights{Data(filters), bias, site.node.op == "Conv" ? 0 : 1, outputs};
  return Operator(site.pool, create, h.before, w.after, h.after, w.before, h.kernel, w.kernel,
                  h.stride, w.stride, h.dilation, w.dilation, groups, inputs / groups,
                  outputs / groups, inputs, outputs, Product<family>(site, weights), flags);
}

template <auto create, auto setup, Family family = Family::kFloat>
Runner Conv(const Site& site) {
  const Window window = ReadForwardWindow(site);
  const auto op = FromWeights(site, [=](const sdk::Io& io) {
    const Tensor& w = site.Read(io, 1);
    return CreateConvolution<family>(
        site, io, create, window,
        sdk::StageInput(w, sdk::ChannelsLast(w.rank()), site.Input(1).name));
  });
  return [=](sdk::Io& io) { RunOnImage(site, io, op(io), setup, window); };
}

Runner ConvS8(const Site& site) {
  const std::optional<Quantisation>& quant = site.Input(1).quant;
  if (quant && quant->scale.size() > 1) {
    return Conv<xnn_create_convolution2d_nhwc_qc8, xnn_setup_convolution2d_nhwc_qc8, Family::kQC8>(
        site);
  }
  return Conv<xnn_create_convolution2d_nhwc_qs8, xnn_setup_convolution2d_nhwc_qs8, Family::kQS8>(
      site);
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

template <auto create, auto setup, Family family = Family::kFloat>
Runner ConvTranspose(const Site& site) {
  Window window = ReadWindow(site);
  const int64_t more_rows = TakeAdjustment(window.h);
  const int64_t more_columns = TakeAdjustment(window.w);
  const auto op = FromWeights(site, [=](const sdk::Io& io) {
    const Tensor& w = site.Read(io, 1);
    const int64_t groups = site.Int("group");
    const Tensor grouped = w.Reshaped(
        {groups, w.shape()[0] / groups, w.shape()[1], window.h.kernel * window.w.kernel});
    return CreateConvolution<family>(site, io, create, window,
                                     sdk::StageInput(grouped, {0, 2, 3, 1}, site.Input(1).name));
  });
  return [=](sdk::Io& io) { RunOnImage(site, io, op(io), setup, window, more_rows, more_columns); };
}

}  // namespace

Lowerings ConvolutionLowerings() {
  constexpr unsigned kTraits = kFloatUnit | kClamps | kNarrowSums | kTakesBounds;
  constexpr unsigned kBytes = kQuantised | kTakesBounds;
  return {
      {"Conv", kF32, kTraits,
       Conv<xnn_create_convolution2d_nhwc_f32, xnn_setup_convolution2d_nhwc_f32>},
      {"Conv", kF16, kTraits,
       Conv<xnn_create_convolution2d_nhwc_f16, xnn_setup_convolution2d_nhwc_f16>},
      {"Conv", kS8, kBytes, ConvS8},
      {"Conv", kU8, kBytes,
       Conv<xnn_create_convolution2d_nhwc_qu8, xnn_setup_convolution2d_nhwc_qu8, Family::kQU8>},
      {"ConvTranspose", kF32, kTraits,
       ConvTranspose<xnn_create_deconvolution2d_nhwc_f32, xnn_setup_deconvolution2d_nhwc_f32>},
      {"ConvTranspose", kF16, kTraits,
       ConvTranspose<xnn_create_deconvolution2d_nhwc_f16, xnn_setup_deconvolution2d_nhwc_f16>},
      {"ConvTranspose", kS8, kBytes,
       ConvTranspose<xnn_create_deconvolution2d_nhwc_qs8, xnn_setup_deconvolution2d_nhwc_qs8,
                     Family::kQS8>},
      {"ConvTranspose", kU8, kBytes,
       ConvTranspose<xnn_create_deconvolution2d_nhwc_qu8, xnn_setup_deconvolution2d_nhwc_qu8,
                     Family::kQU8>},
  };
}

}  // namespace oprig::xnn
