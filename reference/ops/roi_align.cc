// RoiAlign. Where the text is silent, it follows the code of the Mask R-CNN paper that it cites.
#include <algorithm>

#include "core/elements.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/reductions.h"
#include "reference/sampling/region_data.h"
#include "reference/sampling/stencil.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

constexpr int32_t kMostSamples = 1 << 20;
// The samples that are read at a time, over all channels.
constexpr int64_t kSliceSize = 8192;

// A region along one axis of the image.
struct Side {
  int64_t length;
  int64_t bins;
  Coordinate start;
  Coordinate extent;
  // The samples in a bin: the least and the most that rounding allows, and the true number.
  double fewest;
  double most;
  double count;
};

// Without the half-pixel shift, a region is at least one cell wide. A known extent must be divided
// correctly; any other may meet a rounded reciprocal, which makes two roundings.
Side ReadSide(const Call& call, int64_t region, int64_t axis, int64_t bins) {
  const Arithmetic& arithmetic = call.arithmetic();
  const bool shifted = call.Has("coordinate_transformation_mode") &&
                       call.Text("coordinate_transformation_mode") == "half_pixel";
  const auto corner = [&](int64_t column) {
    const Bounded given = Load(arithmetic, call.Input("rois"), 4 * region + column, 1, 1);
    const Bounded scaled = given * call.Float("spatial_scale");
    return Settled(shifted ? scaled - 0.5 : scaled);
  };
  const Bounded start = corner(3 - axis);
  const Bounded difference = corner(5 - axis) - start;
  const Coordinate extent = CoordinateAt(Settled(shifted ? difference : Max(difference, 1)), 0);
  const auto samples = [&](double size) {
    const auto ratio = static_cast<double>(call.Int("sampling_ratio"));
    return ratio > 0 ? ratio : std::ceil(size);
  };
  const double size = extent.at / static_cast<double>(bins);
  const double error = extent.error == 0
                           ? 0
                           : extent.error / static_cast<double>(bins) +
                                 2 * arithmetic.Unit(arithmetic.compute) * std::abs(size);
  return {.length = call.Input("X").dim(axis),
          .bins = bins,
          .start = CoordinateAt(start, 0),
          .extent = extent,
          .fewest = samples(std::min(size - error, arithmetic.compute.Round(size))),
          .most = samples(size + error),
          .count = samples(size)};
}

bool IsSettled(const Side& side) {
  return IsFinite(side.start.at + side.start.error + side.extent.at + side.extent.error) &&
         side.fewest >= 1 && side.most <= side.fewest + 1;
}

// start + bin size + (i + 1/2) size / count. The distance from the start has five roundings: two in
// the size and three after it, with a reciprocal for each division. Two sums follow.
//
// A sample up to one cell outside is moved onto the edge, and one further out is 0.
Taps TapsOf(const Arithmetic& arithmetic, const Side& side, double bins_passed) {
  const double share = bins_passed / static_cast<double>(side.bins);
  const double distance = share * side.extent.at;
  const double roundings = 7 * std::abs(distance) + 2 * std::abs(side.start.at);
  const Coordinate x{side.start.at + distance, side.start.error + share * side.extent.error +
                                                   roundings * arithmetic.Unit(arithmetic.compute)};
  const double outside = std::max(-1 - x.at, x.at - static_cast<double>(side.length));
  if (outside > x.error) return Taps::Outside();
  Taps taps = TapsAt(arithmetic, {.length = side.length, .beyond = Beyond::kBorder}, x);
  if (outside < -x.error) return taps;
  if (outside <= 0) {
    taps.Admit(Taps::Outside());
    return taps;
  }
  Taps zero = Taps::Outside();
  zero.Admit(taps);
  return zero;
}

std::vector<Taps> TapsOfBin(const Arithmetic& arithmetic, const Side& side, int64_t bin,
                            double count) {
  std::vector<Taps> taps(static_cast<size_t>(count));
  for (size_t i = 0; i < taps.size(); ++i) {
    const double within = (static_cast<double>(i) + 0.5) / count;
    taps[i] = TapsOf(arithmetic, side, static_cast<double>(bin) + within);
  }
  return taps;
}

struct Region {
  Bounded image;
  Side down;
  Side across;
  bool averaged;

  // A row for each channel, of `bins` bins from `first` on, each with rows x columns samples.
  Bounded Pooled(int64_t first, int64_t bins, double rows, double columns) const {
    const Arithmetic& arithmetic = *image.arithmetic;
    Stencil stencil(arithmetic, {down.length, across.length}, Interpolation::kLinear);
    for (int64_t bin = first; bin < first + bins; ++bin) {
      const std::vector<Taps> xs = TapsOfBin(arithmetic, across, bin % across.bins, columns);
      for (const Taps& y : TapsOfBin(arithmetic, down, bin / across.bins, rows)) {
        for (const Taps& x : xs) {
          stencil.Add(std::array{y, x});
          // Variant: a sample outside is the first cell times a weight of 0.
          if (y.padded() || x.padded()) stencil.Touch(0);
        }
      }
    }
    const Bounded samples =
        Reshaped(stencil.Read(image), image.rows * bins, static_cast<int64_t>(rows * columns));
    return Reshaped(averaged ? Mean(samples) : Max(samples), image.rows, bins);
  }

  // The same, admitting each number of samples that a device may find.
  Bounded Pooled(int64_t first, int64_t bins) const {
    Bounded y = Pooled(first, bins, down.count, across.count);
    if (down.fewest == down.most && across.fewest == across.most) return y;
    for (const double rows : {down.fewest, down.most}) {
      for (const double columns : {across.fewest, across.most})
        y = Either(y, Pooled(first, bins, rows, columns));
    }
    return y;
  }
};

void PoolRegion(const Region& region, int64_t at, Collector& y) {
  const Arithmetic& arithmetic = *region.image.arithmetic;
  const int64_t channels = region.image.rows;
  const int64_t bins = region.down.bins * region.across.bins;
  if (!IsSettled(region.down) || !IsSettled(region.across)) {
    const Bounded zeros = Expanded(Constant(arithmetic, 0), channels, bins);
    const auto always = [](double) { return true; };
    return y.Put(OpenWhere(zeros, zeros, always, "a region is empty or not finite"), at);
  }
  const double samples = region.down.most * region.across.most;
  Require(samples <= kMostSamples, "a bin is above the limit of ", kMostSamples, " samples");
  const int64_t step = CeilDiv(kSliceSize, channels * static_cast<int64_t>(samples));
  for (int64_t first = 0; first < bins; first += step) {
    y.Put(region.Pooled(first, std::min(step, bins - first)), at + first, bins);
  }
}

Outputs RoiAlign(Call& call) {
  const Estimate& x = call.Input("X");
  const Shape shape = PooledShape(call, 4, call.Int("output_height"), call.Int("output_width"));
  const Ints batches = ToInts(Steering(call.Input("batch_indices"), "batch_indices"));
  Require(std::ssize(batches) == shape[0], "'batch_indices' needs one value for each region");
  Require(call.Int("sampling_ratio") >= 0, "'sampling_ratio' is negative");
  for (const int64_t batch : batches) {
    Require(batch >= 0 && batch < x.dim(0), "'batch_indices' has ", batch, ", but X has ", x.dim(0),
            " images");
  }
  Collector y(x.dtype, shape);
  const Bounded images =
      Settled(Load(call.arithmetic(), x, 0, x.dim(0) * x.dim(1), x.dim(2) * x.dim(3)));
  for (int64_t i = 0; i < shape[0] && x.dim(1) > 0; ++i) {
    PoolRegion({RowsOf(images, batches[i] * x.dim(1), x.dim(1)), ReadSide(call, i, 2, shape[2]),
                ReadSide(call, i, 3, shape[3]), call.Text("mode") == "avg"},
               i * ElementCount(shape, 1, 4), y);
  }
  return {std::move(y).Finish()};
}

void DrawRoiAlign(Draft& draft) {
  draft.Input("batch_indices", {DrawRegions(draft, 4)});
  draft.MaybeChoice("coordinate_transformation_mode");
  draft.MaybeChoice("mode");
  draft.Maybe("output_height", draft.Between(1, 7));
  draft.Maybe("output_width", draft.Between(1, 7));
  draft.Maybe("sampling_ratio", draft.Between(0, 3));
}

}  // namespace

Ops RoiAlignOps() {
  return {
      {.name = "RoiAlign",
       .versions = {10, 16, 22},
       .types = {{"T1", kIeeeFloats}, {"T1", kBFloat, 22}},
       .inputs = {Port("X", "T1").Rank(4), Port("rois", "T1").Rank(2),
                  Port("batch_indices", "int64").Rank(1)},
       .outputs = {{"Y", "T1"}},
       .attrs = {Attr::Choice("coordinate_transformation_mode", {"half_pixel", "output_half_pixel"})
                     .Since(16),
                 Attr::Choice("mode", {"avg", "max"}), Attr("output_height", 1),
                 Attr("output_width", 1), Attr("sampling_ratio", 0), Attr("spatial_scale", 1.0F)},
       .draw = DrawRoiAlign,
       .domain = RegionDomain,
       .data = RegionData,
       .formula = RoiAlign}};
}

}  // namespace oprig::reference
