// The cast of bounded values to the floats of 8 and 4 bits, by the tables of ONNX's Cast.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

struct Narrowing {
  enum class Infinity : uint8_t { kSaturates, kNaN, kOpen };
  enum class Direction : uint8_t { kUp, kDown, kNearest };

  DType dtype;
  bool saturate = true;
  // What `saturate` makes of Inf in the two FNUZ types. That changed in opset 24.
  Infinity unsigned_zero_infinity = Infinity::kSaturates;
  // For e8m0 alone.
  Direction direction = Direction::kUp;
};

// Each range ends on values of the type. Where it has several, the value lies between them.
Bounded Narrowed(const Bounded& x, const Narrowing& rule);

}  // namespace oprig::reference
