#include "reference/resize/grid.h"

#include <algorithm>
#include <map>

namespace oprig::reference {
namespace {

using enum Transform;

Transform ReadTransform(const Call& call) {
  static const std::map<std::string_view, Transform> kByName = {
      {"half_pixel", kHalfPixel},       {"half_pixel_symmetric", kSymmetric},
      {"pytorch_half_pixel", kPytorch}, {"align_corners", kAlignCorners},
      {"asymmetric", kAsymmetric},      {"tf_half_pixel_for_nn", kTfNearest},
      {"tf_crop_and_resize", kCrop}};
  // Upsample has no choice.
  if (!call.Has("coordinate_transformation_mode")) return kAsymmetric;
  return kByName.at(call.Text("coordinate_transformation_mode"));
}

bool ByCorners(Transform transform) { return transform == kAlignCorners || transform == kCrop; }

double Real(int64_t whole) { return static_cast<double>(whole); }

// The output's length before it is made whole.
double FractionalLength(const GridAxis& axis) { return Real(axis.input) * axis.to / axis.from; }

int64_t CheckedLength(double length) {
  Require(length >= 0 && length <= Real(kMaxElements), "an output length must be from 0 to ",
          kMaxElements);
  return static_cast<int64_t>(length);
}

void ReadRegion(Call& call, const Ints& axes, Grid& grid) {
  const std::vector<double> roi = call.FloatList("roi");
  Require(roi.size() == 2 * axes.size(), "'roi' must have two numbers for each of the ",
          axes.size(), " axes, but has ", roi.size());
  Require(std::ranges::all_of(roi, [](double v) { return std::abs(v) <= kFloat32Format.max; }),
          "'roi' must be finite");
  for (size_t i = 0; i < axes.size(); ++i) {
    grid[axes[i]].start = roi[i];
    grid[axes[i]].end = roi[axes.size() + i];
  }
}

void ApplyScales(Call& call, const Ints& axes, Grid& grid) {
  const std::vector<double> scales = call.FloatList("scales");
  Require(scales.size() == axes.size(), "'scales' must have one number for each of the ",
          axes.size(), " axes, but has ", scales.size());
  for (size_t i = 0; i < axes.size(); ++i) {
    Require(scales[i] > 0, "'scales' must be greater than 0");
    GridAxis& axis = grid[axes[i]];
    axis.to = scales[i];
    const double whole_axis = FractionalLength(axis);
    const double length = whole_axis * std::abs(axis.end - axis.start);
    axis.output = CheckedLength(std::floor(kFloat32Format.Round(length)));
    if (Real(axis.output) != std::floor(length)) {
      call.LeaveOpen("the output's length depends on the precision of length times scale");
    }
    if (Real(axis.output) != std::floor(kFloat32Format.Round(whole_axis)) ||
        axis.end < axis.start) {
      call.LeaveOpen("the text scales the region of interest, and shape inference the whole axis");
    }
  }
}

void ApplySizes(Call& call, const Ints& axes, Grid& grid) {
  const Ints sizes = call.IntList("sizes");
  Require(sizes.size() == axes.size(), "'sizes' must have one number for each of the ", axes.size(),
          " axes, but has ", sizes.size());
  const std::string policy =
      call.Has("keep_aspect_ratio_policy") ? call.Text("keep_aspect_ratio_policy") : "stretch";
  for (size_t i = 0; i < axes.size(); ++i) {
    GridAxis& axis = grid[axes[i]];
    axis.output = CheckedLength(Real(sizes[i]));
    Require(axis.input > 0 || (axis.output == 0 && policy == "stretch"), "axis ", axes[i],
            " is empty, so it has no scale");
    if (axis.input == 0) continue;
    axis.to = Real(axis.output);
    axis.from = Real(axis.input);
  }
  if (policy == "stretch" || axes.empty()) return;
  const auto scale_of = [&](int64_t axis) { return grid[axis].to / grid[axis].from; };
  const GridAxis chosen = grid[policy == "not_larger" ? std::ranges::min(axes, {}, scale_of)
                                                      : std::ranges::max(axes, {}, scale_of)];
  const double rounded_scale = kFloat32Format.Round(chosen.to / chosen.from);
  for (const int64_t index : axes) {
    GridAxis& axis = grid[index];
    axis.to = chosen.to;
    axis.from = chosen.from;
    axis.output = CheckedLength(std::floor(FractionalLength(axis) + 0.5));
    if (Real(axis.output) != std::round(kFloat32Format.Round(rounded_scale * Real(axis.input)))) {
      call.LeaveOpen("the output's length depends on the precision of length times scale");
    }
  }
}

void Resolve(Call& call, const Grid& grid) {
  Floats scales;
  Floats roi(2 * grid.size());
  for (size_t i = 0; i < grid.size(); ++i) {
    scales.push_back(static_cast<float>(grid[i].to / grid[i].from));
    roi[i] = static_cast<float>(grid[i].start);
    roi[grid.size() + i] = static_cast<float>(grid[i].end);
  }
  call.Resolve("scales", scales);
  call.Resolve("roi", roi);
  call.Resolve("sizes", OutputShape(grid));
  call.Resolve("axes", AxisRange(0, std::ssize(grid)));
}

// Where length times scale is not whole, the text says that the scale is output over input and the
// lengths are whole, while ONNX's stored answers use the given scale and the fractional length.
// half_pixel_symmetric exists to correct for the given scale, so it leaves no doubt.
std::vector<Grid> Readings(const Call& call, const Grid& usual, bool by_scales) {
  std::vector<Grid> grids = {usual};
  const auto whole = [](const GridAxis& axis) { return FractionalLength(axis) == axis.length; };
  if (!call.open().empty() || ElementCount(OutputShape(usual)) == 0 ||
      std::ranges::all_of(usual, whole)) {
    return grids;
  }
  const Transform transform = usual.front().transform;
  const bool antialias = call.Has("antialias") && call.Flag("antialias");
  if (ByCorners(transform) ? antialias : !(transform == kSymmetric && by_scales)) {
    for (GridAxis& axis : grids.emplace_back(usual)) {
      axis.to = Real(axis.output);
      axis.from = Real(axis.input);
    }
  }
  if (ByCorners(transform)) {
    for (GridAxis& axis : grids.emplace_back(usual)) {
      if (axis.output > 1) axis.length = FractionalLength(axis);
    }
  }
  return grids;
}

}  // namespace

double GridAxis::Coordinate(int64_t x) const {
  // Rearranged so that nothing cancels, and a tie stays exact.
  if (transform == kSymmetric) {
    return (Real(x) + 0.5 - Real(output) / 2) * from / to + Real(input - 1) / 2;
  }
  return Coordinate(x, Form::kProductFirst, kFloat64Format);
}

double GridAxis::Coordinate(int64_t x, Form form, const FloatFormat& format) const {
  const auto r = [&](double v) { return format.Round(v); };
  // at * extent * over / under.
  const auto scaled = [&](double at, double extent, double over, double under) {
    if (form == Form::kProductFirst || form == Form::kPromoted) {
      return r(r(r(r(at) * extent) * r(over)) / r(under));
    }
    const double span = r(extent * r(over));
    if (form == Form::kTimesRatio) return r(r(at) * r(span / r(under)));
    const double scale = r(r(under) / span);
    return form == Form::kOverScale ? r(r(at) / scale) : r(r(at) * r(1 / scale));
  };
  const double last = Real(input - 1);
  if (ByCorners(transform)) {
    if (output == 1) return transform == kCrop ? r(r(r(start) + r(end)) / 2 * last) : 0;
    return r(r(r(start) * last) + scaled(Real(x), r(r(end) - r(start)), last, length - 1));
  }
  if (transform == kAsymmetric) return scaled(Real(x), 1, from, to);
  if (transform == kPytorch && output == 1) return 0;
  const double adjustment =
      transform == kSymmetric ? r(Real(output) / r(r(to / from) * Real(input))) : 1;
  const double offset = r(Real(input) / 2 * r(1 - adjustment));
  const double half = transform == kTfNearest ? 0 : 0.5;
  if (form == Form::kPromoted) return r(offset + (Real(x) + 0.5) / r(to / from) - half);
  return r(r(offset + scaled(Real(x) + 0.5, 1, from, to)) - half);
}

bool GridAxis::ExactIn(const FloatFormat& format) const {
  // In float64 the forms may agree with the reference by making its errors.
  const FloatFormat& tested = format == kFloat64Format ? kFloat32Format : format;
  for (int64_t x = 0; x < output; ++x) {
    const auto exact = [&](Form form) { return Coordinate(x, form, tested) == Coordinate(x); };
    if (!std::ranges::all_of(kForms, exact)) return false;
  }
  return true;
}

// A term of a coordinate is rounded six times at most: the position, the scale or extent, its
// reciprocal or product, the product with the position, and two additions. The terms are the scaled
// position and a half; with symmetry also the centre, whose multiples cancel; and with a region its
// start, and its extent, in which start and end may cancel.
double GridAxis::CoordinateError(int64_t x) const {
  if (transform == kCrop) return 6 * (2 * std::abs(start) + std::abs(end)) * Real(input - 1);
  return 6 * (std::abs(Coordinate(x)) + 1 + (transform == kSymmetric ? Real(input) / 2 : 0));
}

bool GridAxis::Unchanged() const {
  if (input != output || transform == kTfNearest) return false;
  return to == from && start == 0 && end == 1 && length == Real(input);
}

std::vector<Grid> ReadGrids(Call& call) {
  const Estimate& x = call.Input("X");
  const Transform transform = ReadTransform(call);
  Grid grid;
  for (const int64_t length : x.shape()) grid.push_back({transform, length, length});
  Ints axes = call.Axes("axes", x.rank());
  if (axes.empty()) axes = AxisRange(0, x.rank());
  if (transform == kCrop) ReadRegion(call, axes, grid);

  // An empty tensor stands for an absent one, except beside a scalar, which has no axes.
  const auto given = [&](std::string_view name) {
    return call.Has(name) && call.Input(name).size() > 0;
  };
  const bool by_scales = given("scales");
  Require(by_scales != given("sizes") || x.rank() == 0, "Resize takes either 'scales' or 'sizes'");
  if (by_scales) ApplyScales(call, axes, grid);
  if (given("sizes")) ApplySizes(call, axes, grid);
  const bool empty = ElementCount(OutputShape(grid)) == 0;
  for (GridAxis& axis : grid) {
    axis.length = Real(axis.output);
    if (transform == kAlignCorners && axis.output == 1 && axis.input > 1 && !empty) {
      call.LeaveOpen("align_corners divides by zero for an output of length 1");
    }
  }
  Resolve(call, grid);
  return Readings(call, grid, by_scales);
}

Shape OutputShape(const Grid& grid) {
  Shape shape;
  for (const GridAxis& axis : grid) shape.push_back(axis.output);
  return shape;
}

}  // namespace oprig::reference
