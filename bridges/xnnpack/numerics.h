// Where XNNPACK's kernels depart from IEEE float32 arithmetic by design.
#pragma once

#include "core/dtype.h"
#include "core/numerics.h"

namespace oprig::xnn {

// What a kernel does, as far as that bears on its numerics. They are combined with `|`.
enum Trait : unsigned {
  // Copies, or works on sign bits or integers.
  kBitwise = 0,
  // Uses floating-point instructions.
  kFloatUnit = 1U << 0U,
  // Ends with the output clamp, even where both bounds are infinite.
  kClamps = 1U << 1U,
  // Keeps a running sum in the tensor's type.
  kNarrowSums = 1U << 2U,
  // Rounds its constants, and the result of each step, to the tensor's type.
  kNarrowSteps = 1U << 3U,
};

Numerics NumericsOf(unsigned traits, DType dtype);

}  // namespace oprig::xnn
