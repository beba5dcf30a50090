// The steps of the ops that scale by a mean and a variance.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

struct Moments {
  Bounded mean;
  Bounded variance;
  // sqrt(variance + epsilon), to divide by.
  Bounded deviation;
};

// Of each row.
Moments MomentsOf(const Bounded& x, double epsilon);

// (x - mean) / deviation.
Bounded Standardised(const Bounded& x, const Bounded& mean, const Bounded& deviation);
Bounded Standardised(const Bounded& x, const Moments& moments);
Bounded ScaleAndShift(const Bounded& normalised, const Bounded& scale, const Bounded& bias);

// `y`, open in the rows whose `statistic` is infinite.
Bounded OpenIfWild(const Bounded& y, const Bounded& statistic);

}  // namespace oprig::reference
