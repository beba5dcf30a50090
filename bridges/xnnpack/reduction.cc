// Ops along whole axes: global pools and the reductions that they express, and Softmax.
#include <algorithm>

#include "bridges/sdk/layout.h"
#include "bridges/xnnpack/arguments.h"
#include "bridges/xnnpack/folding.h"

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

template <auto create, auto setup, typename T>
Runner Mean(const Site& site) {
  const Folding f = Reduced(site);
  const Operator op(site.pool, create, f.channels(), f.channels(), f.channels(),
                    InputToResult<T>(site), kNoFlags);
  return [=](sdk::Io& io) {
    const Tensor x = f.StageInput(io, site.Input(0));
    op.Run(setup, f.batch(), f.width(), Data(x), Data(io.AddOutput()));
  };
}

// Max pooling of one row, by a window as wide as the row.
template <auto create, auto setup, typename Bound>
Runner Max(const Site& site) {
  site.RefuseRequantising();
  const Folding f = Reduced(site);
  SupportedIf(f.width() > 1, "a window of one cell");
  const Operator op(site.pool, create, /*padding*/ 0, 0, 0, 0, /*window*/ 1, f.width(),
                    /*strides*/ 1, 1, /*dilations*/ 1, 1, f.channels(), f.channels(), f.channels(),
                    Clamping<Bound>(site, site.bounds), kNoFlags);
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

// The scales and zero point of the quantised Softmax. Its table holds exp(x - max) as whole numbers
// up to `top` (src/operators/softmax-nc.c). Each is off by a half, and their sum is at least `top`,
// so a quotient is off by (1 + width) / 2 / top, in a result of 256 steps.
auto SoftmaxSteps(const Site& site, int64_t width) {
  const auto [zero_point, scale] = StepsOf<uint8_t>(site.Output());
  SupportedIf(zero_point == 0 && scale == 0x1p-8F, "a result other than 256 steps from 0 to 1");
  const double top = std::min(0x1p32 / static_cast<double>(width), 0x1p23) - 1;
  DeclareError(128 * static_cast<double>(1 + width) / top, site.numerics);
  return std::tuple(sdk::StepsOf(site.Input(0)).scale, zero_point, scale);
}

template <auto create, auto setup, typename T>
Runner Softmax(const Site& site) {
  const Folding f = Folding::Innermost(site.Input(0).shape, site.node.Resolved<Ints>("axes"));
  SupportedIf(f.width() > 0, "an empty axis");
  const auto steps = [&] {
    if constexpr (std::is_integral_v<T>) {
      return SoftmaxSteps(site, f.width());
    } else {
      return std::tuple();
    }
  };
  const Operator op(site.pool, create, f.width(), f.width(), f.width(), steps(), kNoFlags);
  return [=](sdk::Io& io) {
    const Tensor x = f.StageInput(io, site.Input(0));
    const Tensor y = f.StageOutput(site.Output());
    op.Run(setup, f.batch(), Data(x), Data(y));
    f.Unstage(y, io);
  };
}

template <auto create, auto setup, typename T>
void AddMeans(DType dtype, Lowerings& rows) {
  // In float16 the factor 1 / width is rounded too (src/operators/global-average-pooling-nwc.c).
  constexpr unsigned kReal = kFloatUnit | kClamps | kNarrowSums | kNarrowSteps;
  const unsigned traits = (IsFloat(dtype) ? kReal : unsigned{kQuantised}) | kTakesBounds;
  rows.push_back({"GlobalAveragePool", dtype, traits, Mean<create, setup, T>});
  rows.push_back({"ReduceMean", dtype, traits, Mean<create, setup, T>});
}

template <auto create, auto setup, typename T>
void AddMaxima(DType dtype, Lowerings& rows) {
  const unsigned traits = (IsFloat(dtype) ? kFloatUnit : kQuantised) | kTakesBounds;
  for (const char* op : {"GlobalMaxPool", "ReduceMax"}) {
    rows.push_back({op, dtype, traits, Max<create, setup, T>});
  }
}

}  // namespace

Lowerings ReductionLowerings() {
  Lowerings rows = {
      {"ArgMax", kF32, kFloatUnit, ArgMax},
      {"Softmax", kF32, kFloatUnit,
       Softmax<xnn_create_softmax_nc_f32, xnn_setup_softmax_nc_f32, float>},
      {"Softmax", kU8, kQuantised,
       Softmax<xnn_create_softmax_nc_qu8, xnn_setup_softmax_nc_qu8, uint8_t>},
  };
  AddMeans<xnn_create_global_average_pooling_nwc_f32, xnn_setup_global_average_pooling_nwc_f32,
           float>(kF32, rows);
  AddMeans<xnn_create_global_average_pooling_nwc_f16, xnn_setup_global_average_pooling_nwc_f16,
           float>(kF16, rows);
  AddMeans<xnn_create_global_average_pooling_nwc_qs8, xnn_setup_global_average_pooling_nwc_qs8,
           int8_t>(kS8, rows);
  AddMeans<xnn_create_global_average_pooling_nwc_qu8, xnn_setup_global_average_pooling_nwc_qu8,
           uint8_t>(kU8, rows);
  AddMaxima<xnn_create_max_pooling2d_nhwc_f32, xnn_setup_max_pooling2d_nhwc_f32, float>(kF32, rows);
  AddMaxima<xnn_create_max_pooling2d_nhwc_f16, xnn_setup_max_pooling2d_nhwc_f16, float>(kF16, rows);
  AddMaxima<xnn_create_max_pooling2d_nhwc_s8, xnn_setup_max_pooling2d_nhwc_s8, int8_t>(kS8, rows);
  AddMaxima<xnn_create_max_pooling2d_nhwc_u8, xnn_setup_max_pooling2d_nhwc_u8, uint8_t>(kU8, rows);
  return rows;
}

}  // namespace oprig::xnn
