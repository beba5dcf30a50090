// GridSample, and AffineGrid, which makes grids for it.
#include <algorithm>

#include "core/elements.h"
#include "reference/bounded/conversion.h"
#include "reference/bounded/dot.h"
#include "reference/bounded/elementwise.h"
#include "reference/moves.h"
#include "reference/sampling/stencil.h"
#include "reference/slices.h"
#include "reference/window.h"

namespace oprig::reference {
namespace {

// With their taps, this many positions stay in the second-level cache.
constexpr int64_t kSliceSize = 1024;

std::vector<SampledAxis> SampledAxes(const Call& call) {
  SampledAxis axis{.margin = call.Flag("align_corners") ? 0 : 0.5};
  if (call.Text("mode") == "nearest") axis.interpolation = Interpolation::kNearest;
  if (call.Text("mode").ends_with("cubic")) axis.interpolation = Interpolation::kCubic;
  if (call.Text("padding_mode") == "border") axis.beyond = Beyond::kBorder;
  if (call.Text("padding_mode") == "reflection") axis.beyond = Beyond::kReflection;
  std::vector<SampledAxis> axes;
  for (const int64_t length : Spatial(call.Input("X").shape())) {
    axis.length = length;
    axes.push_back(axis);
  }
  return axes;
}

// -1 and 1 are the borders. Variant: measured from the middle, and not from the first border.
Bounded InCells(const Bounded& normalised, const SampledAxis& axis) {
  const double middle = static_cast<double>(axis.length - 1) / 2;
  const double half = middle + axis.margin;
  return Either((normalised + 1) * half - axis.margin, normalised * half + middle);
}

// `points` has a row for each position, with the coordinate of the innermost axis first.
Stencil StencilAt(const Bounded& points, const std::vector<SampledAxis>& axes, const Shape& image) {
  std::vector<Bounded> coordinates;
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    const std::array column = {static_cast<int32_t>(axes.size() - 1 - axis)};
    coordinates.push_back(InCells(GatherColumns(points, column, 0), axes[axis]));
  }
  Stencil stencil(*points.arithmetic, image, axes.front().interpolation);
  std::vector<Taps> taps(axes.size());
  for (int64_t i = 0; i < points.rows; ++i) {
    for (size_t axis = 0; axis < axes.size(); ++axis) {
      taps[axis] = TapsAt(*points.arithmetic, axes[axis], CoordinateAt(coordinates[axis], i));
    }
    stencil.Add(taps);
  }
  return stencil;
}

Shape SampledShape(const Call& call) {
  const Estimate& x = call.Input("X");
  const Estimate& grid = call.Input("grid");
  Require(grid.rank() == x.rank() && grid.dim(0) == x.dim(0) && grid.shape().back() == x.rank() - 2,
          "'grid' is ", ToString(grid.shape()), ", but needs X's rank, its batch size first, and ",
          x.rank() - 2, " coordinates last");
  return WithSpatial(x.dim(0), x.dim(1), {grid.shape().begin() + 1, grid.shape().end() - 1});
}

Outputs GridSample(Call& call) {
  const Estimate& x = call.Input("X");
  const Estimate& grid = call.Input("grid");
  const Shape shape = SampledShape(call);
  Collector y(x.dtype, shape);
  if (ElementCount(shape) == 0) return {std::move(y).Finish()};
  Require(x.size() > 0 || call.Text("padding_mode") == "zeros", "X is empty, so it has no border");

  // Where the two inputs differ in type, a device may compute in the narrower.
  const Arithmetic arithmetic(call.arithmetic().declared,
                              x.dtype == DType::kFloat64 && grid.dtype == DType::kFloat64);
  const std::vector<SampledAxis> axes = SampledAxes(call);
  const Shape image = Spatial(x.shape());
  const int64_t rank = std::ssize(image);
  const int64_t area = ElementCount(image);
  const int64_t positions = ElementCount(Spatial(shape));
  const int64_t channels = x.dim(1);
  // Each further axis may make four times as many taps.
  const int64_t step = std::max<int64_t>(kSliceSize >> (2 * std::max<int64_t>(rank - 2, 0)), 1);
  for (int64_t n = 0; n < x.dim(0); ++n) {
    const Bounded images = Settled(Load(arithmetic, x, n * channels * area, channels, area));
    for (int64_t first = 0; first < positions; first += step) {
      const int64_t count = std::min(step, positions - first);
      const Bounded points = Load(arithmetic, grid, (n * positions + first) * rank, count, rank);
      y.Put(ConvertedTo(StencilAt(points, axes, image).Read(images), x.dtype),
            n * channels * positions + first, positions);
    }
  }
  for (const std::string_view reason : arithmetic.open_reasons())
    call.arithmetic().NoteOpen(reason);
  return {std::move(y).Finish()};
}

// Mostly inside or just outside. Some are eighths, which meet centres, ties and borders, and a few
// lie several reflections away.
std::optional<Tensor> GridData(Call& call, size_t input, Random& random) {
  if (input == 0) return std::nullopt;
  const Estimate& grid = call.Input("grid");
  std::vector<double> values(grid.size());
  for (double& value : values) {
    const double reach = random.Chance(0.05) ? 6 : 1.2;
    value = reach * (2 * random.Unit() - 1);
    if (random.Chance(0.25)) value = std::floor(8 * value + 0.5) / 8;
  }
  return FromDoubles(grid.dtype, grid.shape(), values);
}

void DrawGridSample(Draft& draft) {
  const int64_t rank = draft.version() < 20 ? 2 : draft.Pick<int64_t>({1, 2, 2, 2, 3, 3, 4});
  const int64_t batch = draft.Chance(0.02) ? 0 : draft.Between(1, 2);
  Shape image;
  Shape grid = {batch};
  for (int64_t axis = 0; axis < rank; ++axis) {
    image.push_back(rank > 2 ? draft.Between(1, 5) : draft.Length());
    grid.push_back(rank > 2 ? draft.Between(1, 4) : draft.Dim());
  }
  grid.push_back(rank);
  draft.Input("X", WithSpatial(batch, draft.Between(1, 5), image));
  draft.Input("grid", grid);
  draft.MaybeChoice("mode");
  draft.MaybeChoice("padding_mode");
  draft.MaybeFlag("align_corners");
}

// The normalised coordinates of `count` cells from `first` on: a row for each, with the innermost
// axis first and a 1 last.
//
// As start + i step, the product is at most 2 and has three roundings, with a reciprocal in the
// step. The start has two and the sum one, each of at most 1. With align_corners, a single cell is
// both -1 and 1, so anything between them is admitted. The function body finds them in float32,
// whatever the type.
Bounded CellCentres(const Call& call, const Shape& image, int64_t first, int64_t count) {
  const Arithmetic& arithmetic = call.arithmetic();
  const double error =
      (3 * 2 + 2 + 1) * std::max(arithmetic.Unit(arithmetic.compute), kFloat32Format.unit);
  const int64_t inset = call.Flag("align_corners") ? 1 : 0;
  const int64_t width = std::ssize(image) + 1;
  Bounded points{&arithmetic, count, width, NewPlane(count * width), NewPlane(count * width)};
  Ints cell = Coordinates(first, image);
  for (int64_t at = 0; at < points.size(); ++at, Advance(cell, image)) {
    for (size_t axis = image.size(); axis-- > 0; ++at) {
      const auto span = static_cast<double>(image[axis] - inset);
      points.value[at] =
          span == 0 ? 0 : static_cast<double>(2 * cell[axis] + 1 - image[axis]) / span;
      points.radius[at] = span == 0 ? 1 : error;
    }
    points.value[at] = 1;
    points.radius[at] = 0;
  }
  return points;
}

Outputs AffineGrid(Call& call) {
  const Estimate& theta = call.Input("theta");
  const Ints size = call.IntList("size");
  Require(size.size() == 4 || size.size() == 5, "'size' needs 4 or 5 values, but has ",
          size.size());
  Require(size[1] >= 0, "'size' has a negative number of channels");
  const Shape image = Spatial(size);
  const int64_t rank = std::ssize(image);
  const Shape wanted = {size[0], rank, rank + 1};
  Require(theta.shape() == wanted, "'theta' is ", ToString(theta.shape()),
          ", but 'size' calls for ", ToString(wanted));
  Shape shape = size;
  shape.erase(shape.begin() + 1);
  shape.push_back(rank);
  Collector grid(theta.dtype, shape);
  const Estimate matrices = Transposed(theta, {0, 2, 1});
  const int64_t positions = size[0] == 0 ? 0 : ElementCount(image);
  for (int64_t first = 0; first < positions; first += kSliceSize) {
    const Bounded points = CellCentres(call, image, first, std::min(kSliceSize, positions - first));
    for (int64_t n = 0; n < size[0]; ++n) {
      const Bounded matrix =
          Load(call.arithmetic(), matrices, n * (rank + 1) * rank, rank + 1, rank);
      grid.Put(Dot(points, matrix), (n * positions + first) * rank);
    }
  }
  Estimate result = std::move(grid).Finish();
  // All of an image's elements come from the same few numbers.
  result.origin = Origin::kGiven;
  return {result};
}

void DrawAffineGrid(Draft& draft) {
  const int64_t rank = draft.Between(2, 3);
  Ints size = {draft.Between(1, 3), draft.Length()};
  for (int64_t axis = 0; axis < rank; ++axis) size.push_back(draft.Dim());
  draft.Input("theta", {size[0], rank, rank + 1});
  draft.List("size", size);
  draft.MaybeFlag("align_corners");
}

}  // namespace

Ops GridOps() {
  Op sample{
      .name = "GridSample",
      .versions = {16, 20, 22},
      .types = AllTypes(22, "T1"),
      .inputs = {Port("X", "T1").Rank(4).Until(20), Port("X", "T1").MinRank(3).Since(20),
                 Port("grid", "T2").MinRank(3)},
      .outputs = {{"Y", "T1"}},
      .attrs = {Attr::Flag("align_corners"),
                Attr::Choice("mode", {"bilinear", "nearest", "bicubic"}).Until(20),
                Attr::Choice("mode", {"linear", "nearest", "cubic"}).Since(20),
                Attr::Choice("padding_mode", {"zeros", "border", "reflection"})},
      .draw = DrawGridSample,
      .domain = [](Call& call, size_t input) -> Domain {
        if (input == 1) return Domain::Tame(-1.2, 1.2);
        return {.run = ElementCount(Spatial(call.Input("X").shape())), .terms = 4, .exact_max = 63};
      },
      .data = GridData,
      .formula = GridSample};
  sample.types.insert(sample.types.end(), {{"T2", kIeeeFloats}, {"T2", kBFloat, 22}});

  const Op affine{
      .name = "AffineGrid",
      .versions = {20},
      .types = {{"T1", kFloats}},
      .inputs = {Port("theta", "T1").Rank(3), Port("size", "int64").Rank(1).Parameter()},
      .outputs = {{"grid", "T1"}},
      .attrs = {Attr::Flag("align_corners")},
      .draw = DrawAffineGrid,
      .domain = [](Call&, size_t) { return Domain{.run = 0, .terms = 4}; },
      .formula = AffineGrid};
  return {sample, affine};
}

}  // namespace oprig::reference
