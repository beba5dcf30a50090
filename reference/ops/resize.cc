// Resize and Upsample. Their geometry, weights and bounds are in reference/resize/.
#include <algorithm>

#include "core/elements.h"
#include "reference/moves.h"
#include "reference/resize/interpolate.h"

namespace oprig::reference {
namespace {

constexpr std::string_view kEitherCell = "a NaN or Inf may or may not be picked";

// Takes the cell that `pick(position, coordinate)` names for each position of an axis. Another is
// admitted only where one of the usual forms of the coordinate leads to it in float32.
Estimate Picked(const Arithmetic& arithmetic, const Estimate& x, int64_t axis, const GridAxis& grid,
                const std::function<int64_t(int64_t, double)>& pick) {
  Ints cells(grid.output);
  for (int64_t i = 0; i < grid.output; ++i) cells[i] = pick(i, grid.Coordinate(i));
  Estimate y = Taken(x, axis, cells);
  if (!arithmetic.Admits("coordinates in float32")) return y;
  std::vector<Ints> seen = {cells};
  for (const Form form : kForms) {
    for (int64_t i = 0; i < grid.output; ++i) {
      const double coordinate = grid.Coordinate(i, form, kFloat32Format);
      cells[i] = std::isnan(coordinate) ? seen[0][i] : pick(i, coordinate);
    }
    if (std::ranges::count(seen, cells) > 0) continue;
    seen.push_back(cells);
    y = Admitting(arithmetic, y, Taken(x, axis, cells), kEitherCell);
  }
  return y;
}

double RoundedBy(std::string_view mode, double x) {
  if (mode == "floor") return std::floor(x);
  if (mode == "ceil") return std::ceil(x);
  return mode == "round_prefer_ceil" ? std::floor(x + 0.5) : std::ceil(x - 0.5);
}

Estimate Nearest(const Call& call, const Grid& grid) {
  const std::string mode = call.Has("nearest_mode") ? call.Text("nearest_mode") : "floor";
  Estimate y = call.Input("X");
  for (const int64_t axis : ShrinkingFirst(y.shape(), OutputShape(grid))) {
    if (grid[axis].Unchanged()) continue;
    const auto last = static_cast<double>(grid[axis].input - 1);
    y = Picked(call.arithmetic(), y, axis, grid[axis], [&](int64_t, double coordinate) {
      return static_cast<int64_t>(std::clamp(RoundedBy(mode, coordinate), 0.0, last));
    });
  }
  return y;
}

Estimate ExtrapolationValue(const Call& call, DType dtype) {
  const double value = call.Float("extrapolation_value");
  const bool held = IsFloat(dtype) ||
                    (value == std::floor(value) && value >= static_cast<double>(Lowest(dtype)) &&
                     value < static_cast<double>(Highest(dtype) + 1));
  Estimate fill = Exactly(FromDoubles(dtype, {}, std::array{held ? value : 0}));
  if (!held) {
    call.arithmetic().NoteOpen("the tensor's type does not hold 'extrapolation_value'");
    fill.radius = FromDoubles(DType::kFloat64, {}, std::array{kInf});
  }
  return fill;
}

Estimate Extrapolated(const Call& call, Estimate y, const Grid& grid) {
  for (int64_t axis = 0; axis < y.rank(); ++axis) {
    const GridAxis& along = grid[axis];
    if (along.transform != Transform::kCrop || along.Unchanged()) continue;
    const Estimate extended = Extended(y, axis, ExtrapolationValue(call, y.dtype));
    y = Picked(call.arithmetic(), extended, axis, along, [&](int64_t position, double coordinate) {
      const bool inside = coordinate >= 0 && coordinate <= static_cast<double>(along.input - 1);
      return inside ? position : along.output;
    });
  }
  return y;
}

Estimate Resized(const Call& call, const Grid& grid) {
  const std::string& mode = call.Text("mode");
  if (mode == "nearest") return Extrapolated(call, Nearest(call, grid), grid);
  const Kernel kernel{
      .cubic = mode == "cubic",
      .a = mode == "cubic" ? call.Float("cubic_coeff_a") : 0,
      .antialias = call.Has("antialias") && call.Flag("antialias"),
      .exclude_outside = call.Has("exclude_outside") && call.Flag("exclude_outside")};
  Require(IsFinite(kernel.a), "'cubic_coeff_a' must be finite");
  return Extrapolated(call, Interpolated(call.arithmetic(), call.Input("X"), grid, kernel), grid);
}

Outputs Resize(Call& call) {
  const DType dtype = call.Input("X").dtype;
  const std::vector<Grid> grids = ReadGrids(call);
  const Shape shape = OutputShape(grids.front());
  if (ElementCount(shape) == 0) return {Exactly(Tensor(dtype, shape))};
  Estimate y = Resized(call, grids.front());
  for (const Grid& grid : std::span(grids).subspan(1)) {
    y = Admitting(call.arithmetic(), y, Resized(call, grid), kEitherCell);
  }
  if (y.radius && call.Text("mode") == "nearest") y = Passed(call.arithmetic(), y);
  return {y};
}

// The text gives no coordinates. These are Resize's `asymmetric`, rounded down for `nearest`, as in
// ONNX's example and in what runtimes turn the op into.
Outputs Upsample(Call& call) {
  const std::vector<double> scales = call.FloatList("scales");
  Require(std::ssize(scales) == call.Input("X").rank() &&
              std::ranges::all_of(scales, [](double scale) { return scale >= 1; }),
          "'scales' must have a number of 1 or more for each axis");
  return Resize(call);
}

void DrawUpsample(Draft& draft) {
  const Shape shape = draft.Chance(0.7) ? draft.Dims(4, 4) : draft.Dims(1, 3);
  draft.Input("X", shape);
  std::vector<double> scales(shape.size(), 1);
  for (size_t axis = shape.size() == 4 ? 2 : 0; axis < shape.size(); ++axis) {
    scales[axis] = draft.Pick({1.0, 1.25, 1.5, 2.0, 2.0, 2.3, 3.0});
  }
  draft.Input("scales", {std::ssize(scales)}, scales);
  draft.MaybeChoice("mode");
}

// A special value reaches its neighbours along every axis: one on each side, or two for a cubic.
Domain ResizeDomain(Call& call, size_t) {
  const std::string& mode = call.Text("mode");
  if (mode == "nearest") return kMovedData;
  Domain domain = {.run = 0, .factors = 0, .exact_max = 100, .exact_partner = 0};
  for (const int64_t length : call.Input("X").shape()) {
    domain.terms *= std::clamp<int64_t>(length, 1, mode == "cubic" ? 5 : 3);
  }
  return domain;
}

void DrawResize(Draft& draft) {
  // Most devices resize only the last two axes of four.
  const bool image = draft.Chance(0.7);
  const Shape shape = image ? draft.Dims(4, 4) : draft.Dims(1, 5);
  const int64_t rank = std::ssize(shape);
  draft.Input("X", shape);
  const std::string mode = draft.MaybeChoice("mode");
  const bool crop = draft.MaybeChoice("coordinate_transformation_mode") == "tf_crop_and_resize";
  if (mode == "nearest") {
    draft.MaybeChoice("nearest_mode");
  } else {
    draft.MaybeFlag("antialias");
    draft.MaybeFlag("exclude_outside");
  }
  if (mode == "cubic") draft.Maybe("cubic_coeff_a", -0.5F);
  if (crop) draft.Maybe("extrapolation_value", 1.0F);

  const int64_t first_resized = image ? 2 : std::max<int64_t>(rank - draft.Between(1, 3), 0);
  const bool with_axes = draft.HasAttr("axes") && draft.Chance(0.4);
  Ints axes = AxisRange(with_axes ? first_resized : 0, rank);
  if (with_axes && draft.Chance(0.3)) std::ranges::reverse(axes);
  const int64_t count = std::ssize(axes);
  std::vector<double> scales(count, 1);
  std::vector<double> roi(count, 0);
  roi.resize(2 * count, 1);
  Ints sizes;
  for (int64_t i = 0; i < count; ++i) {
    const int64_t length = shape[axes[i]];
    const bool resized = axes[i] >= first_resized && length > 0;
    sizes.push_back(resized ? draft.Between(1, 2 * length + 2) : length);
    axes[i] = draft.EitherSign(axes[i], rank);
    if (!resized) continue;
    scales[i] = draft.Pick({0.25, 0.5, 0.6, 0.75, 1.0, 1.5, 2.0, 2.0, 2.3, 3.0});
    roi[i] = draft.Pick({0.0, 0.25, 0.4, -0.25});
    roi[count + i] = draft.Pick({1.0, 0.75, 0.6, 1.25});
  }
  if (with_axes) draft.Set("axes", axes);
  const bool by_sizes = crop || draft.Chance(0.5);
  const bool ports_required = draft.version() < 13;
  if (!crop) roi.clear();
  if (by_sizes) scales.clear();
  if (crop || ports_required) draft.Input("roi", {std::ssize(roi)}, roi);
  if (!by_sizes || ports_required) draft.Input("scales", {std::ssize(scales)}, scales);
  if (!by_sizes) return;
  draft.List("sizes", sizes);
  if (with_axes && ElementCount(shape) > 0) draft.MaybeChoice("keep_aspect_ratio_policy");
}

Attr Transforms(std::vector<std::string> more) {
  more.insert(more.begin(), {"half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric",
                             "tf_crop_and_resize"});
  return Attr::Choice("coordinate_transformation_mode", std::move(more));
}

}  // namespace

Ops ResizeOps() {
  const Port roi = Port("roi", "T2").Rank(1).Parameter();
  const Port scales = Port("scales", "float32").Rank(1).Parameter();
  Op op{
      .name = "Resize",
      .versions = {11, 13, 18, 19},
      .types = AllTypes(13, "T1"),
      .inputs = {Port("X", "T1"), roi.Until(13), roi.Optional().Since(13), scales.Until(13),
                 scales.Optional().Since(13),
                 Port("sizes", "int64").Rank(1).Parameter().Optional()},
      .outputs = {{"Y", "T1"}},
      .attrs = {Attr::Choice("mode", {"nearest", "linear", "cubic"}),
                Transforms({"tf_half_pixel_for_nn"}).Until(13), Transforms({}).Since(13).Until(19),
                Transforms({"half_pixel_symmetric"}).Since(19),
                Attr::Choice("nearest_mode",
                             {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"}),
                Attr("cubic_coeff_a", -0.75F), Attr::Flag("exclude_outside"),
                Attr("extrapolation_value", 0.0F), Attr::Flag("antialias").Since(18),
                Attr("axes", AttrType::kIntList).Since(18),
                Attr::Choice("keep_aspect_ratio_policy", {"stretch", "not_larger", "not_smaller"})
                    .Since(18)},
      .draw = DrawResize,
      .domain = ResizeDomain,
      .formula = Resize};
  op.types.push_back({"T2", kIeeeFloats});
  return {op,
          {.name = "Upsample",
           .versions = {9, 10},
           .types = {{"T", kClassicTypes}},
           .inputs = {Port("X", "T"), scales},
           .outputs = {{"Y", "T"}},
           .attrs = {Attr::Choice("mode", {"nearest", "linear"})},
           .draw = DrawUpsample,
           .domain = ResizeDomain,
           .formula = Upsample}};
}

}  // namespace oprig::reference
