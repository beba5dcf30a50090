// Ops along whole axes: global pools and the reductions that they express, and Softmax.
#include <algorithm>

#include "bridges/sdk/layout.h"
#include "bridges/xnnpack/folding.h"
#include "bridges/xnnpack/lowering.h"

namespace oprig::xnn {
namespace {

// The axes that are kept stay in order, so [batch, channels] is already the output's layout.
Folding Reduced(const Site& site) {
  const Shape& shape = site.Input(0).shape;
  const Folding folding = [&] {
    if (site.node.op.starts_with("Global")) return Folding::Image(shape);
    const Ints axes =
        site.node.op == "ArgMax" ? Ints{site.Int("axis")} : site.node.Resolved<Ints>("axes");
    return Folding(shape, axes, axes.empty() ? 0 : axes.front());
  }();
  SupportedIf(folding.width() > 0 && folding.channels() > 0, "an empty image");
  return folding;
}

template <auto create, auto setup>
Runner Mean(const Site& site) {
  const Folding f = Reduced(site);
  const Operator op(site.pool, create, f.channels(), f.channels(), f.channels(), kNoMin<float>,
                    kNoMax<float>, kNoFlags);
  return [=](sdk::Io& io) {
    const Tensor x = f.StageInput(io, site.Input(0));
    op.Run(setup, f.batch(), f.width(), Data(x), Data(io.AddOutput()));
  };
}

// Max pooling of one row, by a window as wide as the row.
template <auto create, auto setup, typename Bound>
Runner Max(const Site& site) {
  const Folding f = Reduced(site);
  SupportedIf(f.width() > 1, "a window of one cell");
  const Operator op(site.pool, create, /*padding*/ 0, 0, 0, 0, /*window*/ 1, f.width(),
                    /*strides*/ 1, 1, /*dilations*/ 1, 1, f.channels(), f.channels(), f.channels(),
                    kNoMin<Bound>, kNoMax<Bound>, kNoFlags);
  return [=](sdk::Io& io) {
    const Tensor x = f.StageInput(io, site.Input(0));
    op.Run(setup, f.batch(), 1, f.width(), Data(x), Data(io.AddOutput()));
  };
}

// With one window for the whole row, an index within the window is an index along the axis.
Runner ArgMax(const Site& site) {
  const Folding f = Reduced(site);
  SupportedIf(f.width() > 1, "a window of one cell");
  SupportedIf(
      !site.node.resolved.contains("select_last_index") || site.Int("select_last_index") == 0,
      "select_last_index");
  const Operator op(site.pool, xnn_create_argmax_pooling2d_nhwc_f32, /*padding*/ 0, 0, 0, 0,
                    /*window*/ 1, f.width(), f.channels(), f.channels(), f.channels(), kNoFlags);
  return [=](sdk::Io& io) {
    const Value& y = site.Output();
    const Tensor x = f.StageInput(io, site.Input(0));
    const Tensor maxima = sdk::StageOutput(kF32, y.shape, "maxima");
    const Tensor indices = sdk::StageOutput(DType::kUInt32, y.shape, y.name);
    op.Run(xnn_setup_argmax_pooling2d_nhwc_f32, f.batch(), 1, f.width(), Data(x), Data(maxima),
           Data(indices));
    std::copy_n(indices.data<uint32_t>(), indices.size(), io.AddOutput().mutable_data<int64_t>());
  };
}

Runner Softmax(const Site& site) {
  const Folding f = Folding::Innermost(site.Input(0).shape, site.node.Resolved<Ints>("axes"));
  SupportedIf(f.width() > 0, "an empty axis");
  const Operator op(site.pool, xnn_create_softmax_nc_f32, f.width(), f.width(), f.width(),
                    kNoFlags);
  return [=](sdk::Io& io) {
    const Tensor x = f.StageInput(io, site.Input(0));
    const Tensor y = f.StageOutput(site.Output());
    op.Run(xnn_setup_softmax_nc_f32, f.batch(), Data(x), Data(y));
    f.Unstage(y, io);
  };
}

}  // namespace

Lowerings ReductionLowerings() {
  // In float16 the factor 1 / width is rounded too (src/operators/global-average-pooling-nwc.c).
  constexpr unsigned kMean = kFloatUnit | kClamps | kNarrowSums | kNarrowSteps;
  constexpr auto kMeanF32 =
      Mean<xnn_create_global_average_pooling_nwc_f32, xnn_setup_global_average_pooling_nwc_f32>;
  constexpr auto kMeanF16 =
      Mean<xnn_create_global_average_pooling_nwc_f16, xnn_setup_global_average_pooling_nwc_f16>;
  constexpr auto kMaxF32 =
      Max<xnn_create_max_pooling2d_nhwc_f32, xnn_setup_max_pooling2d_nhwc_f32, float>;
  constexpr auto kMaxF16 =
      Max<xnn_create_max_pooling2d_nhwc_f16, xnn_setup_max_pooling2d_nhwc_f16, float>;
  return {
      {"GlobalAveragePool", kF32, kMean, kMeanF32},
      {"GlobalAveragePool", kF16, kMean, kMeanF16},
      {"ReduceMean", kF32, kMean, kMeanF32},
      {"ReduceMean", kF16, kMean, kMeanF16},
      {"GlobalMaxPool", kF32, kFloatUnit, kMaxF32},
      {"GlobalMaxPool", kF16, kFloatUnit, kMaxF16},
      {"ReduceMax", kF32, kFloatUnit, kMaxF32},
      {"ReduceMax", kF16, kFloatUnit, kMaxF16},
      {"ReduceMax", kS8, kBitwise,
       Max<xnn_create_max_pooling2d_nhwc_s8, xnn_setup_max_pooling2d_nhwc_s8, int8_t>},
      {"ReduceMax", kU8, kBitwise,
       Max<xnn_create_max_pooling2d_nhwc_u8, xnn_setup_max_pooling2d_nhwc_u8, uint8_t>},
      {"ArgMax", kF32, kFloatUnit, ArgMax},
      {"Softmax", kF32, kFloatUnit, Softmax},
  };
}

}  // namespace oprig::xnn
