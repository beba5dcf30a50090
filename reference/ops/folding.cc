// Col2Im and MaxUnpool, which put what sliding windows gave back into an image.
#include <algorithm>
#include <utility>

#include "core/elements.h"
#include "reference/bounded/reductions.h"
#include "reference/integers.h"
#include "reference/moves.h"
#include "reference/slices.h"
#include "reference/window.h"

namespace oprig::reference {
namespace {

// For each cell of the image, a row of the elements of a channel's columns that land on it. Short
// rows are filled up with -1.
struct Landings {
  explicit Landings(const Window& window) {
    const int64_t area = ElementCount(window.input);
    const std::vector<int32_t> cells = window.Taps(0, ElementCount(window.output));
    std::vector<int32_t> counts(area);
    for (const int32_t cell : cells) {
      if (cell >= 0) width = std::max<int64_t>(width, ++counts[cell]);
    }
    sources.assign(ElementCount(Shape{area, width}), -1);
    for (int32_t i = 0; i < std::ssize(cells); ++i) {
      if (cells[i] >= 0) sources[cells[i] * width + --counts[cells[i]]] = i;
    }
  }

  int64_t width = 1;
  std::vector<int32_t> sources;
};

// `x` has a row for each channel, and so has the result.
Estimate AddedFloats(const Arithmetic& arithmetic, const Estimate& x, const Landings& landings) {
  const int64_t area = std::ssize(landings.sources) / landings.width;
  Collector y(x.dtype, {x.dim(0), area});
  for (int64_t channel = 0; channel < x.dim(0); ++channel) {
    const Bounded columns = Load(arithmetic, x, channel * x.dim(1), 1, x.dim(1));
    const Bounded terms =
        Reshaped(GatherColumns(columns, landings.sources, 0), area, landings.width);
    y.Put(landings.width == 1 ? terms : Sum(terms), channel * area);
  }
  return std::move(y).Finish();
}

Estimate AddedWholes(const Arithmetic& arithmetic, const Estimate& x, const Landings& landings) {
  const int64_t area = std::ssize(landings.sources) / landings.width;
  std::vector<Whole> columns;
  std::vector<Whole> terms;
  return CollectWholes(arithmetic, x.dtype, {x.dim(0), area}, [&](int64_t index) {
    const int64_t cell = index % area;
    if (cell == 0) columns = LoadWholes(x, index / area * x.dim(1), x.dim(1));
    terms.clear();
    for (const int32_t source :
         std::span(landings.sources).subspan(cell * landings.width, landings.width)) {
      if (source >= 0) terms.push_back(columns[source]);
    }
    return Sum(terms, x.dtype);
  });
}

Window BlockWindow(Call& call) {
  const Shape image = call.IntList("image_shape");
  Require(image.size() >= 2, "'image_shape' needs at least 2 values");
  ElementCount(image);
  return ReadWindow(call, image, call.IntList("block_shape"));
}

Outputs Col2Im(Call& call) {
  const Estimate& x = call.Input("input");
  const Window window = BlockWindow(call);
  const int64_t taps = ElementCount(window.kernel);
  Require(x.dim(1) % taps == 0, "the input's second dimension is no multiple of a block's ", taps,
          " cells");
  Require(x.dim(2) == ElementCount(window.output), "the input has ", x.dim(2),
          " blocks, but the image holds ", ToString(window.output));
  const Shape shape = WithSpatial(x.dim(0), x.dim(1) / taps, window.input);
  if (ElementCount(shape) == 0) return {Exactly(Tensor(x.dtype, shape))};
  const auto add = IsFloat(x.dtype) ? AddedFloats : AddedWholes;
  const Estimate channels = Reshaped(x, {shape[0] * shape[1], taps * x.dim(2)});
  return {Reshaped(add(call.arithmetic(), channels, Landings(window)), shape)};
}

Domain ColumnDomain(Call& call, size_t) {
  const Window window = BlockWindow(call);
  int64_t terms = 1;
  for (size_t axis = 0; axis < window.kernel.size(); ++axis) {
    const int64_t covering =
        CeilDiv(window.kernel[axis] * window.dilations[axis], window.strides[axis]);
    terms *= std::min(covering, window.kernel[axis]);
  }
  return {.terms = terms, .exact_max = 31};
}

void DrawCol2Im(Draft& draft) {
  Window window = DrawWindow(draft, false);
  if (window.input.size() == 1) {
    for (Ints* list : {&window.input, &window.kernel, &window.strides, &window.dilations})
      list->push_back(1);
    window.pads = {window.pads[0], 0, window.pads[1], 0};
    draft.Set("strides", window.strides);
    draft.Set("dilations", window.dilations);
    draft.Set("pads", window.pads);
  }
  const int64_t channels = draft.Chance(0.02) ? 0 : draft.Between(1, 3);
  draft.Input("input", {draft.Between(1, 2), channels * ElementCount(window.kernel),
                        ElementCount(FittedOutput(window))});
  draft.List("image_shape", window.input);
  draft.List("block_shape", window.kernel);
}

// The shape that the attributes call for, which is the least that pools to X's.
Shape LeastUnpooled(Call& call, bool padded) {
  const Estimate& x = call.Input("X");
  const Shape kernel = call.IntList("kernel_shape");
  const size_t rank = kernel.size();
  Require(std::ssize(kernel) == x.rank() - 2, "'kernel_shape' needs ", x.rank() - 2, " values");
  const Window window = ReadWindow(call, kernel, kernel);
  Shape shape = x.shape();
  for (size_t axis = 0; axis < rank; ++axis) {
    const int64_t pads = padded ? window.pads[axis] + window.pads[axis + rank] : 0;
    shape[axis + 2] = (shape[axis + 2] - 1) * window.strides[axis] + kernel[axis] - pads;
  }
  return shape;
}

Shape UnpooledShape(Call& call) {
  const Estimate& x = call.Input("X");
  Require(call.Input("I").shape() == x.shape(), "'I' needs X's shape");
  const Shape shape = call.IntList("output_shape", LeastUnpooled(call, true));
  Require(std::ssize(shape) == x.rank() && shape[0] == x.dim(0) && shape[1] == x.dim(1),
          "'output_shape' needs X's rank, batch size and channels");
  return shape;
}

// Overlapping windows repeat an index with the same value. Where the values differ, no winner is
// stated.
Estimate Scattered(const Arithmetic& arithmetic, const Estimate& x, const Ints& indices,
                   const Shape& shape) {
  const std::vector<double> values = ToDoubles(x.value);
  const std::vector<double> radii = CopyRadii(x);
  Ints sources(ElementCount(shape), x.size());
  Ints contested;
  for (int64_t i = 0; i < x.size(); ++i) {
    Require(indices[i] >= 0 && indices[i] < std::ssize(sources), "'I' has ", indices[i],
            ", but the output has ", sources.size(), " elements");
    const int64_t rival = std::exchange(sources[indices[i]], i);
    if (rival < x.size() && (values[rival] != values[i] || radii[rival] != radii[i]))
      contested.push_back(indices[i]);
  }
  const Estimate zero = Exactly(FromDoubles(x.dtype, {}, std::array{0.0}));
  Estimate y = Reshaped(Taken(Extended(Reshaped(x, {x.size()}), 0, zero), 0, sources), shape);
  if (contested.empty()) return y;
  arithmetic.NoteOpen("different values are unpooled to one place");
  std::vector<double> opened = CopyRadii(y);
  for (const int64_t index : contested) opened[index] = kInf;
  y.radius = FromDoubles(DType::kFloat64, shape, opened);
  return y;
}

// Indices count through the output. ONNX's own test of `output_shape` counts through the least
// shape instead, and pads that at the end. Returns the indices so read, if they can be.
std::optional<Ints> ThroughLeastShape(Ints indices, const Shape& least, const Shape& shape) {
  const auto fits = [](int64_t inner, int64_t outer) { return inner > 0 && inner <= outer; };
  if (least == shape || !std::ranges::equal(least, shape, fits)) return std::nullopt;
  const Ints strides = Strides(shape);
  for (int64_t& index : indices) {
    int64_t rest = std::exchange(index, 0);
    for (size_t axis = least.size(); axis-- > 0; rest /= least[axis]) {
      index += rest % least[axis] * strides[axis];
    }
    if (rest > 0) return std::nullopt;
  }
  return indices;
}

Outputs MaxUnpool(Call& call) {
  const Estimate& x = call.Input("X");
  const Shape shape = UnpooledShape(call);
  Ints indices;
  for (const Whole& index : LoadWholes(call.Input("I"), 0, x.size())) {
    if (!index.defined()) call.LeaveOpen("an earlier node left an index in doubt");
    indices.push_back(index.defined() ? static_cast<int64_t>(index.value()) : 0);
  }
  Estimate y = Scattered(call.arithmetic(), x, indices, shape);
  if (!call.Has("output_shape")) return {y};
  const std::optional<Ints> other = ThroughLeastShape(indices, LeastUnpooled(call, false), shape);
  if (!other) return {y};
  return {Admitting(call.arithmetic(), y, Scattered(call.arithmetic(), x, *other, shape),
                    "indices may count through 'output_shape' or through the least shape")};
}

// One index in each of equal stretches of the output, so that they differ and keep to their
// channel.
std::optional<Tensor> UnpoolData(Call& call, size_t input, Random& random) {
  if (input != 1) return std::nullopt;
  const int64_t room = ElementCount(UnpooledShape(call));
  const int64_t count = call.Input("I").size();
  Ints indices(count);
  for (int64_t i = 0; i < count; ++i) {
    const int64_t first = i * room / count;
    indices[i] = random.Between(first, std::max(first, (i + 1) * room / count - 1));
  }
  return FromInts(DType::kInt64, call.Input("I").shape(), indices);
}

void DrawMaxUnpool(Draft& draft) {
  const Window window = DrawWindow(draft, true);
  Shape pooled = FittedOutput(window);
  // Enough that the pads leave something.
  for (size_t axis = 0; axis < pooled.size(); ++axis)
    pooled[axis] = std::max(pooled[axis], window.kernel[axis]);
  const Shape shape = WithSpatial(draft.Between(1, 2), draft.Dim(), pooled);
  draft.Input("X", shape);
  draft.Input("I", shape);
  draft.Set("kernel_shape", window.kernel);
  if (draft.Chance(0.6)) return;
  Shape output = shape;
  for (size_t axis = 0; axis < pooled.size(); ++axis) {
    output[axis + 2] = pooled[axis] * window.strides[axis] + window.kernel[axis] -
                       draft.Between(1, window.strides[axis]);
  }
  draft.List("output_shape", output);
}

}  // namespace

Ops FoldingOps() {
  return {{.name = "Col2Im",
           .versions = {18},
           .types = AllTypes(18),
           .inputs = {Port("input", "T").Rank(3), Port("image_shape", "int64").Rank(1).Parameter(),
                      Port("block_shape", "int64").Rank(1).Parameter()},
           .outputs = {{"output", "T"}},
           .attrs = ExplicitWindowAttrs(),
           .draw = DrawCol2Im,
           .domain = ColumnDomain,
           .formula = Col2Im},
          {.name = "MaxUnpool",
           .versions = {11, 22},
           .types = {{"T1", kIeeeFloats}, {"T1", kBFloat, 22}},
           .inputs = {Port("X", "T1").MinRank(3), Port("I", "int64"),
                      Port("output_shape", "int64").Rank(1).Parameter().Optional()},
           .outputs = {{"output", "T1"}},
           .attrs = {Attr("kernel_shape", AttrType::kIntList).Required(),
                     Attr("pads", AttrType::kIntList), Attr("strides", AttrType::kIntList)},
           .draw = DrawMaxUnpool,
           .domain = MovedDomain,
           .data = UnpoolData,
           .formula = MaxUnpool}};
}

}  // namespace oprig::reference
