// What RoiAlign and MaxRoiPool share: their attributes' rules, and the regions that are drawn.
#pragma once

#include "reference/definition/op.h"

namespace oprig::reference {

// Checks that `rois` has this many columns, and returns the shape of the output.
Shape PooledShape(const Call& call, int64_t columns, int64_t height, int64_t width);

// Rows of [x1, y1, x2, y2] for the input `rois`, each after a batch index if it has five columns.
std::optional<Tensor> RegionData(Call& call, size_t input, Random& random);
Domain RegionDomain(Call& call, size_t input);

// Draws X, `rois` and spatial_scale, and returns the number of regions.
int64_t DrawRegions(Draft& draft, int64_t columns);

}  // namespace oprig::reference
