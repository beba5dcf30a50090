#include "reference/sampling/region_data.h"

#include "core/elements.h"

namespace oprig::reference {

Shape PooledShape(const Call& call, int64_t columns, int64_t height, int64_t width) {
  const Estimate& x = call.Input("X");
  const Estimate& rois = call.Input("rois");
  Require(rois.dim(1) == columns, "'rois' needs ", columns, " columns, but has ", rois.dim(1));
  Require(height >= 1 && width >= 1, "the pooled height and width must be at least 1");
  const Shape shape = {rois.dim(0), x.dim(1), height, width};
  Require(ElementCount(shape) == 0 || x.size() > 0, "X is empty, so it has no regions");
  return shape;
}

// Most lie inside the image, and one in five may cross its edges. Half have whole corners.
std::optional<Tensor> RegionData(Call& call, size_t input, Random& random) {
  if (input != 1) return std::nullopt;
  const Estimate& x = call.Input("X");
  const Estimate& rois = call.Input("rois");
  const double scale = call.Float("spatial_scale");
  std::vector<double> values(rois.size());
  for (int64_t end = rois.dim(1); rois.dim(1) >= 4 && end <= rois.size(); end += rois.dim(1)) {
    if (rois.dim(1) > 4) values[end - 5] = static_cast<double>(random.Below(x.dim(0)));
    const double overhang = random.Chance(0.2) ? 2 : 0;
    const bool whole = random.Chance(0.5);
    for (const int64_t side : {0, 1}) {
      const double room = static_cast<double>(x.dim(3 - side)) - 0.6 + 2 * overhang;
      const double size = room * (0.1 + 0.9 * random.Unit());
      const double start = (room - size) * random.Unit() - overhang;
      const double first = start / scale;
      const double last = (start + size) / scale;
      values[end - 4 + side] = whole ? std::floor(first) : first;
      values[end - 2 + side] = whole ? std::floor(last) + 1 : last;
    }
  }
  return FromDoubles(rois.dtype, rois.shape(), values);
}

Domain RegionDomain(Call& call, size_t input) {
  const Estimate& x = call.Input("X");
  if (input == 2) return Domain::Indices(0, x.dim(0) - 1);
  if (input == 1) return Domain::Tame(0, static_cast<double>(std::max(x.dim(2), x.dim(3))));
  return {.run = x.dim(2) * x.dim(3), .terms = 16, .exact_max = 31};
}

int64_t DrawRegions(Draft& draft, int64_t columns) {
  const int64_t regions = draft.Dim();
  draft.Input("X", {draft.Between(1, 3), draft.Between(1, 5), draft.Length(), draft.Length()});
  draft.Input("rois", {regions, columns});
  draft.Maybe("spatial_scale", draft.Pick({0.5F, 0.0625F, 0.3F, 2.0F}));
  return regions;
}

}  // namespace oprig::reference
