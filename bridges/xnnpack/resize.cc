// Resize by linear interpolation along one or two axes.
#include "bridges/xnnpack/folding.h"
#include "bridges/xnnpack/lowering.h"

namespace oprig::xnn {
namespace {

// XNNPACK is given the output's size alone, and takes the scale to be the ratio of the sizes.
Ints ResizedAxes(const Site& site) {
  const Shape& x = site.Input(0).shape;
  const Shape& y = site.Output().shape;
  const Floats& scales = site.node.Resolved<Floats>("scales");
  Ints axes;
  for (int64_t axis = 0; axis < std::ssize(x); ++axis) {
    const double ratio = static_cast<double>(y[axis]) / static_cast<double>(x[axis]);
    SupportedIf(scales[axis] == static_cast<float>(ratio),
                "a scale other than the ratio of the sizes");
    if (x[axis] != y[axis]) axes.push_back(axis);
  }
  return axes;
}

uint32_t CoordinateFlags(const Site& site, const Ints& axes) {
  const std::string& mode = site.node.Resolved<std::string>("coordinate_transformation_mode");
  if (mode == "align_corners") return XNN_FLAG_ALIGN_CORNERS;
  if (mode == "asymmetric") return XNN_FLAG_TENSORFLOW_LEGACY_MODE;
  SupportedIf(
      mode == "half_pixel" || mode == "half_pixel_symmetric" || mode == "pytorch_half_pixel",
      "coordinates by ", mode);
  for (const int64_t axis : axes) {
    SupportedIf(mode != "pytorch_half_pixel" || site.Output().shape[axis] > 1, mode,
                " to one cell");
  }
  return kNoFlags;
}

template <auto create, auto setup>
Runner Resize(const Site& site) {
  const Shape& x = site.Input(0).shape;
  const Shape& y = site.Output().shape;
  const std::string& mode = site.node.Resolved<std::string>("mode");
  SupportedIf(mode == "linear", "mode ", mode);
  SupportedIf(!site.node.resolved.contains("antialias") || site.Int("antialias") == 0, "antialias");
  SupportedIf(ElementCount(x) > 0 && ElementCount(y) > 0, "an empty image");
  const Ints axes = ResizedAxes(site);
  SupportedIf(axes.size() <= 2, "interpolation along ", axes.size(), " axes");
  site.RefuseRequantising();
  // The weight along each axis is rounded to a multiple of 2^-11, and multiplies up to 255 steps
  // (xnn_indirection_init_resize_bilinear2d_hwc_q11 in src/indirection.c).
  if (site.Output().quant)
    DeclareError(255 * 0x1p-12 * static_cast<double>(axes.size()), site.numerics);

  // Height and width. A single axis is the width.
  Shape from;
  Shape to;
  for (const int64_t axis : axes) {
    from.push_back(x[axis]);
    to.push_back(y[axis]);
  }
  from = PadRank(from, 2);
  to = PadRank(to, 2);
  const Folding f(x, axes, axes.empty() || axes.front() == 0 ? 0 : 1);
  const Operator op(site.pool, create, f.channels(), f.channels(), f.channels(),
                    CoordinateFlags(site, axes));
  return [=](sdk::Io& io) {
    const Tensor input = f.StageInput(io, site.Input(0));
    const Tensor output = f.StageOutput(site.Output());
    op.Run(setup, f.batch(), from[0], from[1], to[0], to[1], Data(input), Data(output));
    f.Unstage(output, io);
  };
}

}  // namespace

Lowerings ResizeLowerings() {
  return {
      {"Resize", kF32, kFloatUnit,
       Resize<xnn_create_resize_bilinear2d_nhwc_f32, xnn_setup_resize_bilinear2d_nhwc_f32>},
      {"Resize", kF16, kFloatUnit | kNarrowSteps,
       Resize<xnn_create_resize_bilinear2d_nhwc_f16, xnn_setup_resize_bilinear2d_nhwc_f16>},
      {"Resize", kS8, kQuantised,
       Resize<xnn_create_resize_bilinear2d_nhwc_s8, xnn_setup_resize_bilinear2d_nhwc_s8>},
      {"Resize", kU8, kQuantised,
       Resize<xnn_create_resize_bilinear2d_nhwc_u8, xnn_setup_resize_bilinear2d_nhwc_u8>},
  };
}

}  // namespace oprig::xnn
