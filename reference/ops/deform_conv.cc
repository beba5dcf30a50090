// DeformConv: the weights times a matrix of patches that are sampled at learned offsets.
#include <algorithm>

#include "reference/bounded/dot.h"
#include "reference/bounded/elementwise.h"
#include "reference/sampling/stencil.h"
#include "reference/slices.h"
#include "reference/window.h"

namespace oprig::reference {
namespace {

// Wide enough to keep the GEMM efficient, while the patches stay within a few megabytes.
constexpr int64_t kSliceSize = 128;

// Some output positions of one image of the batch.
struct Slice {
  int64_t image;
  int64_t first;
  int64_t count;
};

int64_t Divisor(const Call& call, std::string_view name, int64_t channels) {
  const int64_t groups = call.Int(name);
  Require(groups >= 1 && groups <= kMaxElements && channels % groups == 0, "'", name, "' is ",
          groups, ", which does not divide ", channels, " channels");
  return groups;
}

void RequireShape(const Call& call, std::string_view name, const Shape& shape) {
  if (!call.Has(name)) return;
  Require(call.Input(name).shape() == shape, "'", name, "' is ", ToString(call.Input(name).shape()),
          ", but must be ", ToString(shape));
}

Window CheckedWindow(Call& call) {
  const Estimate& x = call.Input("X");
  const Estimate& w = call.Input("W");
  const int64_t groups = Divisor(call, "group", w.dim(0));
  Require(x.dim(1) == w.dim(1) * groups, "X has ", x.dim(1),
          " channels, which is not 'group' times W's ", w.dim(1));
  Window window = ReadWindow(call, Spatial(x.shape()), Spatial(w.shape()));
  const int64_t samples =
      ElementCount(Shape{Divisor(call, "offset_group", x.dim(1)), ElementCount(window.kernel)});
  RequireShape(call, "offset", WithSpatial(x.dim(0), samples * (x.rank() - 2), window.output));
  RequireShape(call, "mask", WithSpatial(x.dim(0), samples, window.output));
  RequireShape(call, "B", {w.dim(0)});
  return window;
}

// The slice's part of `rows` channels of `offset` or `mask`, from `row` of the whole batch on.
Bounded LoadSlice(const Call& call, std::string_view name, const Slice& slice, int64_t row,
                  int64_t rows) {
  const Estimate& input = call.Input(name);
  const int64_t positions = ElementCount(Spatial(input.shape()));
  const View view{{rows, slice.count}, {positions, 1}, row * positions + slice.first};
  return Load(call.arithmetic(), Viewed(input, view), 0, rows, slice.count);
}

// Where a plain convolution reads: a row for each tap and axis, as `offset` is laid out.
Bounded PlainCoordinates(const Arithmetic& arithmetic, const Window& window, const Slice& slice) {
  const int64_t rank = std::ssize(window.input);
  const int64_t rows = ElementCount(window.kernel) * rank;
  Bounded plain{&arithmetic, rows, slice.count, NewPlane(rows * slice.count)};
  plain.unrounded = true;
  Ints position = Coordinates(slice.first, window.output);
  Ints tap(rank);
  for (int64_t i = 0; i < slice.count; ++i, Advance(position, window.output)) {
    int64_t row = 0;
    do {
      for (int64_t axis = 0; axis < rank; ++axis, ++row) {
        plain.value[row * slice.count + i] =
            static_cast<double>(position[axis] * window.strides[axis] - window.pads[axis] +
                                tap[axis] * window.dilations[axis]);
      }
    } while (Advance(tap, window.kernel));
  }
  return plain;
}

// Cells outside the input hold 0, so a sample fades out over the first cell beyond the edge, as in
// the papers that the specification cites.
Stencil StencilAt(const Bounded& coordinates, const Shape& image) {
  const Arithmetic& arithmetic = *coordinates.arithmetic;
  const int64_t rank = std::ssize(image);
  Stencil stencil(arithmetic, image, Interpolation::kLinear);
  std::vector<Taps> taps(rank);
  for (int64_t row = 0; row < coordinates.rows; row += rank) {
    for (int64_t i = 0; i < coordinates.cols; ++i) {
      for (int64_t axis = 0; axis < rank; ++axis) {
        const Coordinate at = CoordinateAt(coordinates, (row + axis) * coordinates.cols + i);
        taps[axis] = TapsAt(arithmetic, {image[axis]}, at);
      }
      stencil.Add(taps);
    }
  }
  return stencil;
}

// Writes `part` over the elements of `whole` from `first` on.
void Paste(const Bounded& part, int64_t first, Bounded& whole) {
  std::copy_n(part.value.get(), part.size(), whole.value.get() + first);
  if (!part.radius) return;
  if (!whole.radius) {
    whole.radius = NewPlane(whole.size());
    std::fill_n(whole.radius.get(), whole.size(), 0.0);
  }
  std::copy_n(part.radius.get(), part.size(), whole.radius.get() + first);
}

// A row for each channel and tap, and a column for each position.
Bounded Patches(const Call& call, const Window& window, const Bounded& images, const Slice& slice) {
  const Arithmetic& arithmetic = call.arithmetic();
  const int64_t groups = call.Int("offset_group");
  const int64_t channels = images.rows / groups;
  const int64_t taps = ElementCount(window.kernel);
  const Bounded plain = PlainCoordinates(arithmetic, window, slice);
  const int64_t width = taps * slice.count;
  Bounded patches{&arithmetic, images.rows * taps, slice.count, NewPlane(images.rows * width)};
  for (int64_t group = 0; group < groups; ++group) {
    const int64_t block = slice.image * groups + group;
    const Bounded offsets = LoadSlice(call, "offset", slice, block * plain.rows, plain.rows);
    Bounded samples = StencilAt(Settled(plain + offsets), window.input)
                          .Read(RowsOf(images, group * channels, channels));
    if (call.Has("mask")) {
      samples = samples * Reshaped(LoadSlice(call, "mask", slice, block * taps, taps), 1, width);
    }
    Paste(Settled(samples), group * channels * width, patches);
  }
  return patches;
}

Outputs DeformConv(Call& call) {
  const Arithmetic& arithmetic = call.arithmetic();
  const Estimate& x = call.Input("X");
  const Estimate& w = call.Input("W");
  const Window window = CheckedWindow(call);
  const int64_t filters = w.dim(0) / call.Int("group");
  const int64_t terms = w.dim(1) * ElementCount(window.kernel);
  const int64_t area = ElementCount(window.input);
  Collector y(x.dtype, WithSpatial(x.dim(0), w.dim(0), window.output));
  const int64_t positions = ElementCount(window.output);
  if (x.dim(0) * w.dim(0) * positions == 0) return {std::move(y).Finish()};
  const Bounded weights = Settled(Load(arithmetic, w, 0, w.dim(0), terms));
  for (int64_t n = 0; n < x.dim(0); ++n) {
    const Bounded images = Settled(Load(arithmetic, x, n * x.dim(1) * area, x.dim(1), area));
    for (int64_t first = 0; first < positions; first += kSliceSize) {
      const Bounded patches =
          Patches(call, window, images, {n, first, std::min(kSliceSize, positions - first)});
      for (int64_t filter = 0; filter < w.dim(0); filter += filters) {
        std::optional<Bounded> bias;
        if (call.Has("B")) bias = Load(arithmetic, call.Input("B"), filter, filters, 1);
        y.Put(Dot(RowsOf(weights, filter, filters),
                  RowsOf(patches, filter / filters * terms, terms), bias),
              (n * w.dim(0) + filter) * positions + first, positions);
      }
    }
  }
  return {std::move(y).Finish()};
}

void DrawDeformConv(Draft& draft) {
  const Window window = DrawWindow(draft, false);
  const Shape output = FittedOutput(window);
  const int64_t batch = draft.Chance(0.02) ? 0 : draft.Between(1, 2);
  const int64_t groups = draft.Pick<int64_t>({1, 1, 2, 3});
  const int64_t offset_groups = draft.Pick<int64_t>({1, 1, 2, 3});
  const int64_t channels = offset_groups * draft.Between(1, 2);
  const int64_t filters = groups * draft.Between(1, 4);
  const int64_t samples = offset_groups * ElementCount(window.kernel);
  draft.Input("X", WithSpatial(batch, groups * channels, window.input));
  draft.Input("W", WithSpatial(filters, channels, window.kernel));
  draft.Input("offset", WithSpatial(batch, samples * std::ssize(output), output));
  if (draft.Chance(0.5)) draft.Input("B", {filters});
  if (draft.Chance(0.5)) draft.Input("mask", WithSpatial(batch, samples, output));
  if (groups > 1) draft.Set("group", groups);
  if (offset_groups > 1) draft.Set("offset_group", offset_groups);
  draft.Maybe("kernel_shape", window.kernel);
}

// On the exact probe offsets and mask are whole, so the sums stay exact.
Domain DeformDomain(Call& call, size_t input) {
  const Estimate& x = call.Input("X");
  const int64_t terms = ElementCount(call.Input("W").shape(), 1, call.Input("W").rank());
  if (input == 0) return Domain::Data(terms, ElementCount(x.shape(), 1, x.rank()));
  if (input == 1) return Domain::Weights(terms);
  Domain domain = input == 4 ? Domain::Tame(0, 1) : Domain::Tame(-2, 2);
  domain.exact_max = 2;
  return domain;
}

}  // namespace

Ops DeformConvOps() {
  Op op{.name = "DeformConv",
        .versions = {19, 22},
        .types = FloatTypes(22),
        .inputs = {Port("X", "T").MinRank(3), Port("W", "T").MinRank(3),
                   Port("offset", "T").MinRank(3), Port("B", "T").Rank(1).Optional(),
                   Port("mask", "T").MinRank(3).Optional()},
        .outputs = {{"Y", "T"}},
        .attrs = ExplicitWindowAttrs(),
        .draw = DrawDeformConv,
        .domain = DeformDomain,
        .formula = DeformConv};
  op.attrs.insert(op.attrs.end(), {Attr("group", 1), Attr("offset_group", 1),
                                   Attr("kernel_shape", AttrType::kIntList)});
  return {op};
}

}  // namespace oprig::reference
