// MaxRoiPool. The text does not say where bins lie, so they are those of Fast R-CNN: the corners
// are rounded to cells, both belong to the region, and a bin has each cell that it covers in part.
#include <algorithm>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/reductions.h"
#include "reference/sampling/region_data.h"
#include "reference/sampling/taps.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// Cells from `first` up to `last`, which is left out.
struct Stretch {
  int64_t first = 0;
  int64_t last = 0;

  bool operator==(const Stretch&) const = default;
};

// The cells of a bin along one axis: the true ones, those that every device takes, and those that
// some device may.
struct Bin {
  Stretch usual, inner, outer;
};

class Side {
 public:
  Side(const Call& call, int64_t region, int64_t axis, int64_t bins)
      : arithmetic_(call.arithmetic()),
        length_(static_cast<double>(call.Input("X").dim(axis))),
        bins_(static_cast<double>(bins)),
        start_(Corner(call, 5 * region + 4 - axis)),
        end_(Corner(call, 5 * region + 6 - axis)) {}

  Bin At(int64_t bin) const {
    if (!IsFinite(start_.at + start_.error + end_.at + end_.error)) return {};
    const auto stretch = [&](double growth) {
      return Stretch{Cell(std::floor(Edge(bin, -growth))), Cell(std::ceil(Edge(bin + 1, growth)))};
    };
    return {stretch(0), stretch(-1), stretch(1)};
  }

 private:
  static Coordinate Corner(const Call& call, int64_t index) {
    const Bounded given = Load(call.arithmetic(), call.Input("rois"), index, 1, 1);
    return CoordinateAt(Settled(given * call.Float("spatial_scale")), 0);
  }

  // No rule for ties is stated, so they go to the `side` that is asked for.
  static double Rounded(Coordinate x, double side) {
    return side == 0 ? std::round(x.at) : side * std::floor(side * x.at + x.error + 0.5);
  }

  // Where a bin begins: at its lowest, truly, or at its highest, as `side` is -1, 0 or 1. It rises
  // with both corners. Unless a bin's size is exact, its multiple has three roundings, with a
  // reciprocal in the division.
  double Edge(int64_t bin, double side) const {
    const double start = Rounded(start_, side);
    const double extent = std::max(Rounded(end_, side) - start + 1, 1.0);
    const double distance = extent * static_cast<double>(bin) / bins_;
    const FloatFormat& format = arithmetic_.compute;
    const bool exact = std::fma(format.Round(extent / bins_), bins_, -extent) == 0 &&
                       format.Round(distance) == distance;
    const double moved = distance * (1 + (exact ? 0 : 3 * side * arithmetic_.Unit(format)));
    // The start is added last, to a whole number or to one that is safely between two.
    return start + (std::floor(moved) + std::ceil(moved)) / 2;
  }

  int64_t Cell(double edge) const {
    return edge > 0 ? static_cast<int64_t>(std::min(edge, length_)) : 0;
  }

  const Arithmetic& arithmetic_;
  double length_;
  double bins_;
  Coordinate start_;
  Coordinate end_;
};

// For each channel. The maximum of no cells is open, with the 0 that devices give.
Bounded Greatest(const Bounded& image, int64_t width, Stretch down, Stretch across) {
  std::vector<int32_t> cells;
  for (int64_t y = down.first; y < down.last; ++y) {
    for (int64_t x = across.first; x < across.last; ++x)
      cells.push_back(static_cast<int32_t>(y * width + x));
  }
  if (!cells.empty()) return Max(GatherColumns(image, cells, 0));
  const Bounded zeros = Expanded(Constant(*image.arithmetic, 0), image.rows, 1);
  return OpenWhere(
      zeros, zeros, [](double) { return true; }, "a bin covers no cell");
}

Bounded Pooled(const Bounded& image, int64_t width, const Bin& down, const Bin& across) {
  Bounded usual = Greatest(image, width, down.usual, across.usual);
  if (down.inner == down.outer && across.inner == across.outer) return usual;
  return Either(Either(usual, Greatest(image, width, down.inner, across.inner)),
                Greatest(image, width, down.outer, across.outer));
}

int64_t BatchOf(const Call& call, int64_t region) {
  const Coordinate id =
      CoordinateAt(Load(call.arithmetic(), call.Input("rois"), 5 * region, 1, 1), 0);
  const int64_t images = call.Input("X").dim(0);
  const double nearest = std::round(id.at);
  SupportedIf(id.error < 0.5, "the batch index in 'rois' is not known exactly");
  Require(std::abs(id.at - nearest) <= id.error && nearest >= 0 &&
              nearest < static_cast<double>(images),
          "'rois' has the batch index ", id.at, ", but X has ", images, " images");
  return static_cast<int64_t>(nearest);
}

Outputs MaxRoiPool(Call& call) {
  const Estimate& x = call.Input("X");
  const Ints pooled = call.IntList("pooled_shape");
  Require(pooled.size() == 2, "'pooled_shape' needs 2 values, but has ", pooled.size());
  const Shape shape = PooledShape(call, 5, pooled[0], pooled[1]);
  const int64_t bins = ElementCount(pooled);
  const int64_t channels = x.dim(1);
  Collector y(x.dtype, shape);
  const Bounded images =
      Settled(Load(call.arithmetic(), x, 0, x.dim(0) * channels, x.dim(2) * x.dim(3)));
  for (int64_t i = 0; i < shape[0] && channels == 0; ++i) BatchOf(call, i);
  for (int64_t i = 0; i < shape[0] && channels > 0; ++i) {
    const Bounded image = RowsOf(images, BatchOf(call, i) * channels, channels);
    const Side down(call, i, 2, pooled[0]);
    const Side across(call, i, 3, pooled[1]);
    for (int64_t bin = 0; bin < bins; ++bin) {
      y.Put(Pooled(image, x.dim(3), down.At(bin / pooled[1]), across.At(bin % pooled[1])),
            i * channels * bins + bin, bins);
    }
  }
  return {std::move(y).Finish()};
}

void DrawRoiPool(Draft& draft) {
  DrawRegions(draft, 5);
  draft.Set("pooled_shape", Ints{draft.Between(1, 7), draft.Between(1, 7)});
}

}  // namespace

Ops RoiPoolOps() {
  return {
      {.name = "MaxRoiPool",
       .versions = {1, 22},
       .types = FloatTypes(22),
       .inputs = {Port("X", "T").Rank(4), Port("rois", "T").Rank(2)},
       .outputs = {{"Y", "T"}},
       .attrs = {Attr("pooled_shape", AttrType::kIntList).Required(), Attr("spatial_scale", 1.0F)},
       .draw = DrawRoiPool,
       .domain = RegionDomain,
       .data = RegionData,
       .formula = MaxRoiPool}};
}

}  // namespace oprig::reference
