// Data for the scales and zero points of the quantisation ops, fitted to the inputs that have
// theirs already, so that results neither saturate nor collapse.
#pragma once

#include "reference/estimate.h"
#include "reference/random.h"

namespace oprig::reference {

// Whether an input that `domain` or `data` sees has its elements: it was given, or drawn before.
inline bool HasData(const Estimate& x) { return x.size() == 0 || x.value.data() != nullptr; }

// The median magnitude of the finite elements other than 0; 1 if there are none.
double TypicalSize(const Estimate& x);

// How many steps lie below and above the zero points. A side with few counts as having none.
struct Room {
  double below;
  double above;
};
// For zero points that are absent (null), given, or yet to be drawn for a result.
Room RoomOf(DType dtype, const Estimate* zero_point);

// For a result, near the middle of the type; for stored `data`, near its mean. Floats and int32
// get 0.
Tensor ChooseZeroPoints(const Estimate& zero_point, const Estimate* data, Random& random);

// Between 3/4 and 3/2 of `usual`, or now and then the nearest powers of two.
Tensor ChooseScales(const Estimate& scale, double usual, Random& random);
// So that `real` fills the room, but for outliers. Whole numbers get powers of two, and so ties.
Tensor ChooseScales(const Estimate& scale, const Estimate& real, Room room, Random& random);

// Uniform among the whole numbers up to `size` on either side of 0.
Tensor ChooseBias(const Estimate& bias, double size, Random& random);

}  // namespace oprig::reference
