// Between the stored integers of a quantised tensor and its real values.
#pragma once

#include "core/graph.h"
#include "reference/estimate.h"

namespace oprig::reference {

// Scales or zero points, shaped as Quantisation::ScaleShape says, so that they broadcast to
// `shape`: with blocks, each is repeated along `axis`.
Estimate Spread(const Estimate& parameter, const Shape& shape, int64_t axis, int64_t block_size);

struct Steps {
  // These broadcast to the tensor.
  Estimate scale;
  Estimate zero_point;
};

Steps StepsOf(const Quantisation& quant, const Shape& shape);

// scale * (stored - zero_point), as float32.
Estimate Dequantised(const Arithmetic& arithmetic, const Estimate& stored, const Steps& steps);

// real / scale + zero_point as the integer type `dtype`, saturated, and rounded as the device
// declares. Where two steps are right, the value lies between them. NaN and Inf are open.
Estimate Requantised(const Arithmetic& arithmetic, const Estimate& real, const Steps& steps,
                     DType dtype);

// `y` in its own type, if it has no radius. Its values must be that type's.
Estimate Compacted(const Estimate& y);

}  // namespace oprig::reference
