// MaxPool, AveragePool, LpPool and their global forms.
#include <algorithm>
#include <numeric>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/p_norm.h"
#include "reference/bounded/reductions.h"
#include "reference/slices.h"
#include "reference/window.h"

namespace oprig::reference {
namespace {

constexpr int64_t kSliceSize = 8192;
constexpr std::string_view kEmptyWindow = "a window covers nothing but padding";

// Some output positions of one channel, with a row of `cells` for each.
struct Patch {
  const Bounded& cells;
  // The tap table, laid out like `cells`.
  std::span<const int32_t> taps;
  // How many cells of each row are in the input, and how many in the input or its padding.
  const Bounded& inside;
  const Bounded& padded;
  // Counted over the whole batch.
  int64_t channel;
  // Where its first output goes.
  int64_t first;
};

Bounded CountCells(const Arithmetic& arithmetic, std::span<const int32_t> taps, int64_t rows,
                   int32_t least) {
  Bounded counts{&arithmetic, rows, 1, NewPlane(rows)};
  const size_t width = taps.size() / rows;
  for (int64_t row = 0; row < rows; ++row) {
    counts.value[row] = static_cast<double>(std::ranges::count_if(
        taps.subspan(row * width, width), [&](int32_t tap) { return tap >= least; }));
  }
  counts.unrounded = true;
  return counts;
}

void ForEachPatch(Call& call, const Window& window, double fill,
                  const std::function<void(const Patch&)>& visit) {
  const Arithmetic& arithmetic = call.arithmetic();
  const Estimate& x = call.Input("X");
  const int64_t channels = x.dim(0) * x.dim(1);
  const int64_t width = ElementCount(window.kernel);
  const int64_t positions = channels == 0 ? 0 : ElementCount(window.output);
  const Bounded images = Settled(Load(arithmetic, x, 0, channels, ElementCount(window.input)));
  for (int64_t first = 0, step = CeilDiv(kSliceSize, width); first < positions; first += step) {
    const int64_t count = std::min(step, positions - first);
    const std::vector<int32_t> by_tap = window.Taps(first, count);
    std::vector<int32_t> taps(by_tap.size());
    for (int64_t i = 0; i < std::ssize(taps); ++i) taps[i] = by_tap[i % width * count + i / width];
    const Bounded inside = CountCells(arithmetic, taps, count, 0);
    const Bounded padded = CountCells(arithmetic, taps, count, Window::kPadding);
    for (int64_t channel = 0; channel < channels; ++channel) {
      const Bounded cells =
          Reshaped(GatherColumns(RowsOf(images, channel, 1), taps, fill), count, width);
      visit({cells, taps, inside, padded, channel, channel * positions + first});
    }
  }
}

Window PoolWindow(Call& call) {
  return ReadWindow(call, Spatial(call.Input("X").shape()), call.IntList("kernel_shape"));
}

// From opset 22, MaxPool and AveragePool say "Sliding windows that would start in the right padded
// region are ignored". Shape inference drops one at most, and only in ceil_mode.
Window WindowInsideData(Call& call) {
  Window window = PoolWindow(call);
  for (size_t axis = 0; call.version() >= 22 && axis < window.input.size(); ++axis) {
    if ((window.output[axis] - 1) * window.strides[axis] >= window.pads[axis] + window.input[axis])
      call.LeaveOpen(
          "the text drops a window that starts in the end padding; its formula does not");
  }
  return window;
}

Bounded OpenIfEmpty(const Bounded& y, const Bounded& count) {
  return OpenWhere(
      y, count, [](double n) { return n == 0; }, kEmptyWindow);
}

Outputs AveragePool(Call& call) {
  const Estimate& x = call.Input("X");
  const Window window = WindowInsideData(call);
  const bool include_pad = call.Flag("count_include_pad");
  Collector y(x.dtype, WithSpatial(x.dim(0), x.dim(1), window.output));
  ForEachPatch(call, window, 0, [&](const Patch& patch) {
    const Bounded& count = include_pad ? patch.padded : patch.inside;
    y.Put(OpenIfEmpty(Mean(patch.cells, count), count), patch.first);
  });
  return {std::move(y).Finish()};
}

// Where in X each greatest cell lies. The specification names no winner among equal cells, so any
// index between theirs is admitted.
Bounded IndicesOf(const Patch& patch, const Bounded& greatest, const Window& window,
                  bool column_major) {
  const Bounded& cells = patch.cells;
  const Ints reversed_strides = Strides({window.input.rbegin(), window.input.rend()});
  const int64_t base = patch.channel * ElementCount(window.input);
  Bounded indices{cells.arithmetic, cells.rows, 1, NewPlane(cells.rows), NewPlane(cells.rows)};
  for (int64_t row = 0; row < cells.rows; ++row) {
    double low = kInf;
    double high = -kInf;
    for (int64_t i = row * cells.cols; i < (row + 1) * cells.cols; ++i) {
      const double slack = cells.RadiusAt(i) + greatest.RadiusAt(row);
      if (patch.taps[i] < 0 || !(cells.value[i] + slack >= greatest.value[row])) continue;
      int64_t offset = patch.taps[i];
      if (column_major) {
        const Ints at = Coordinates(offset, window.input);
        offset = std::inner_product(at.rbegin(), at.rend(), reversed_strides.begin(), int64_t{0});
      }
      low = std::min(low, static_cast<double>(base + offset));
      high = std::max(high, static_cast<double>(base + offset));
    }
    const bool open = low > high || greatest.RadiusAt(row) == kInf;
    indices.value[row] = open ? 0 : (low + high) / 2;
    indices.radius[row] = open ? kInf : (high - low) / 2;
  }
  return indices;
}

Outputs MaxPool(Call& call) {
  const Estimate& x = call.Input("X");
  const Window window = WindowInsideData(call);
  const Shape shape = WithSpatial(x.dim(0), x.dim(1), window.output);
  const bool with_indices = call.output_count() > 1;
  Collector y(x.dtype, shape);
  Collector indices(DType::kInt64, with_indices ? shape : Shape{0});
  ForEachPatch(call, window, -kInf, [&](const Patch& patch) {
    const Bounded greatest = OpenIfEmpty(Max(patch.cells), patch.inside);
    y.Put(greatest, patch.first);
    if (with_indices) {
      indices.Put(IndicesOf(patch, greatest, window, call.Flag("storage_order")), patch.first);
    }
  });
  return {std::move(y).Finish(), std::move(indices).Finish()};
}

int64_t Power(const Call& call) {
  Require(call.Int("p") >= 1, "'p' is ", call.Int("p"), ", but a norm needs 1 or more");
  return call.Int("p");
}

// Whether ceil_mode's formula has one more window, which starts in the end padding.
bool DropsWindow(const Window& window) {
  const size_t rank = window.input.size();
  for (size_t axis = 0; axis < rank; ++axis) {
    const int64_t last_cell = (window.output[axis] - 1) * window.strides[axis] +
                              (window.kernel[axis] - 1) * window.dilations[axis];
    if (last_cell + 1 < window.pads[axis] + window.input[axis] + window.pads[axis + rank])
      return true;
  }
  return false;
}

Outputs LpPool(Call& call) {
  const Estimate& x = call.Input("X");
  const Window window = PoolWindow(call);
  const int64_t p = Power(call);
  if (call.version() >= 22 && call.Flag("ceil_mode") && call.Text("auto_pad") == "NOTSET" &&
      DropsWindow(window)) {
    call.LeaveOpen(
        "the text keeps a window that starts in the end padding; shape inference does not");
  }
  Collector y(x.dtype, WithSpatial(x.dim(0), x.dim(1), window.output));
  ForEachPatch(call, window, 0,
               [&](const Patch& patch) { y.Put(PNorm(patch.cells, p), patch.first); });
  return {std::move(y).Finish()};
}

void DrawPool(Draft& draft) {
  const Window window = DrawWindow(draft, true);
  draft.Input("X", WithSpatial(draft.Between(1, 2), draft.Length(), window.input));
  draft.Set("kernel_shape", window.kernel);
  for (const char* flag : {"ceil_mode", "count_include_pad", "storage_order"})
    draft.MaybeFlag(flag);
  if (draft.HasAttr("p")) draft.Maybe("p", draft.Between(1, 4));
  if (draft.HasAttr("storage_order") && draft.Chance(0.3)) draft.Outputs(2);
}

Domain ChannelDomain(std::string_view op, const Estimate& x, int64_t terms) {
  return {.run = ElementCount(Spatial(x.shape())),
          .terms = terms,
          .lean = op.ends_with("MaxPool") ? -1 : 0};
}

Op Pool(std::string_view name, std::vector<int> versions, int dilations_since, int ceil_since,
        const Attr& own, Outputs (*formula)(Call&)) {
  Op op{.name = name,
        .versions = std::move(versions),
        .types = FloatTypes(22),
        .inputs = {Port("X", "T").MinRank(3)},
        .outputs = {{"Y", "T"}},
        .attrs = WindowAttrs(dilations_since),
        .draw = DrawPool,
        .formula = formula};
  op.attrs.insert(op.attrs.end(), {Attr("kernel_shape", AttrType::kIntList).Required(),
                                   Attr::Flag("ceil_mode").Since(ceil_since), own});
  op.domain = [name](Call& call, size_t) {
    Domain domain =
        ChannelDomain(name, call.Input("X"), ElementCount(call.IntList("kernel_shape")));
    domain.factors = 0;
    return domain;
  };
  return op;
}

Op GlobalPool(std::string_view name, Bounded (*reduce)(const Call&, const Bounded&)) {
  return {.name = name,
          .versions = {1, 22},
          .types = FloatTypes(22),
          .inputs = {Port("X", "T").MinRank(2)},
          .outputs = {{"Y", "T"}},
          .draw = [](Draft& draft) { draft.Input("X", draft.Dims(3, 5)); },
          .domain =
              [name](Call& call, size_t) {
                return ChannelDomain(name, call.Input("X"),
                                     ElementCount(Spatial(call.Input("X").shape())));
              },
          .formula = [reduce](Call& call) -> Outputs {
            const Estimate& x = call.Input("X");
            if (ElementCount(Spatial(x.shape())) == 0) call.LeaveOpen("there is nothing to pool");
            return {MapAlong(call.arithmetic(), x, AxisRange(2, x.rank()), {x.dtype, true},
                             [&](const Bounded& cells) { return reduce(call, cells); })};
          }};
}

Op GlobalLpPool() {
  Op op = GlobalPool("GlobalLpPool", [](const Call& call, const Bounded& cells) {
    return PNorm(cells, Power(call));
  });
  op.versions = {2, 22};
  op.attrs = {{"p", 2}};
  op.draw = [draw = op.draw](Draft& draft) {
    draw(draft);
    draft.Maybe("p", draft.Between(1, 4));
  };
  return op;
}

}  // namespace

Ops PoolOps() {
  Op max = Pool("MaxPool", {11, 12, 22}, 0, 0, Attr::Flag("storage_order"), MaxPool);
  max.types.push_back({"T", kBytes, 12});
  max.outputs.push_back(Port("Indices", "int64").Optional());
  return {max,
          Pool("AveragePool", {11, 19, 22}, 19, 0, Attr::Flag("count_include_pad"), AveragePool),
          Pool("LpPool", {11, 18, 22}, 18, 18, {"p", 2}, LpPool),
          GlobalPool("GlobalAveragePool", [](const Call&, const Bounded& x) { return Mean(x); }),
          GlobalPool("GlobalMaxPool", [](const Call&, const Bounded& x) { return Max(x); }),
          GlobalLpPool()};
}

}  // namespace oprig::reference
