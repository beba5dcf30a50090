// The steps of the ops that scale by a mean and a variance.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

struct Moments {
  Bounded mean;
  Bounded variance;
};

// Of each row. `epsilon` is what will be added to the variance.
Moments MomentsOf(const Bounded& x, double epsilon);

// (x - mean) / deviation.
Bounded Standardised(const Bounded& x, const Bounded& mean, const Bounded& deviation);
// The same with a deviation of sqrt(variance + epsilon).
Bounded Standardised(const Bounded& x, const Moments& moments, double epsilon);
Bounded ScaleAndShift(const Bounded& normalised, const Bounded& scale, const Bounded& bias);

// `y`, open in the rows whose `statistic` is infinite.
Bounded OpenIfWild(const Bounded& y, const Bounded& statistic);

}  // namespace oprig::reference
