// Between the stored integers of a quantised tensor and its real values.
#pragma once

#include "core/graph.h"
#include "reference/bounded/narrowing.h"
#include "reference/estimate.h"

namespace oprig::reference {

// Scales or zero points, shaped as Quantisation::ScaleShape says, so that they broadcast to
// `shape`: with blocks, each is repeated along `axis`.
Estimate Spread(const Estimate& parameter, const Shape& shape, int64_t axis, int64_t block_size);

// A vector of one element passes for a scalar, as it does in ONNX's own tests.
inline bool IsPerTensor(const Estimate& parameter) {
  return parameter.rank() <= 1 && parameter.size() == 1;
}

// Throws InvalidInput unless the zero point, called `name`, has the shape of its scale.
void RequireAlike(const Estimate& scale, const Estimate& zero_point, std::string_view name);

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

// QuantizeLinear's formula, for an integer or a small float type. Unlike the above, it divides in
// `precision` or finer, an exact tie goes to even, and Inf saturates.
Estimate Quantised(const Arithmetic& arithmetic, const Estimate& real, const Steps& steps,
                   const Narrowing& rule, const FloatFormat& precision);

// Integers as float64, and sums of them back as int32, open where they overflow that.
Estimate AsFloat64(const Estimate& integers);
Estimate AsInt32(const Arithmetic& arithmetic, const Estimate& sums);

// `y` in its own type, if it has no radius. Its values must be that type's.
Estimate Compacted(const Estimate& y);

}  // namespace oprig::reference
