// Where XNNPACK's kernels depart from IEEE float32 arithmetic by design.
#pragma once

#include "core/dtype.h"
#include "core/numerics.h"

namespace oprig::xnn {

// What a kernel takes, and what it does that bears on its numerics. They are combined with `|`.
enum Trait : uint8_t {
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
  // Clamps its result to Site::bounds, so that a Relu or Clip after it needs no operator.
  kTakesBounds = 1U << 4U,
  // Takes quantised tensors, and refuses the scales and zero points that it cannot express.
  kQuantised = 1U << 5U,
};

// Adds to `numerics` what one more operator of the graph needs.
void Declare(unsigned traits, DType dtype, Numerics& numerics);

// The same for a quantised operator that may be off by `steps` before it rounds.
void DeclareError(double steps, Numerics& numerics);

}  // namespace oprig::xnn
