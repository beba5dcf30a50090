// The bit patterns of the floats of 8 and 4 bits.
#pragma once

#include <array>

#include "core/dtype.h"

namespace oprig {

inline bool IsSmallFloat(DType dtype) { return IsFloat(dtype) && ByteSize(dtype) == 1; }

// With these, the pattern of -0 is the only NaN.
inline bool HasUnsignedZero(DType dtype) {
  return dtype == DType::kFloat8E4M3FNUZ || dtype == DType::kFloat8E5M2FNUZ;
}

// The value of each byte.
const std::array<double, 256>& SmallFloatValues(DType dtype);

// Rounds to nearest, ties to even. Past the greatest value it gives Inf if the type has that, else
// NaN, else the greatest value, which is also float4's NaN. e8m0 drops the sign, and has its least
// value for 0.
uint8_t EncodeSmallFloat(double value, DType dtype);

}  // namespace oprig
