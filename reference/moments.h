// What the ops that scale by a mean and a variance have in common.
#pragma once

#include "reference/definition/op.h"

namespace oprig::reference {

struct Moments {
  Bounded mean;
  Bounded variance;
};

// Of each row. `epsilon` is what will be added to the variance.
Moments MomentsOf(const Bounded& x, double epsilon);

// x - mean.
Bounded Centred(const Bounded& x, const Bounded& mean);
// (x - mean) / sqrt(variance + epsilon).
Bounded Standardised(const Bounded& x, const Moments& moments, double epsilon);
Bounded ScaleAndShift(const Bounded& normalised, const Bounded& scale, const Bounded& bias);

// `y`, open in the rows whose `statistic` is infinite.
Bounded OpenIfWild(const Bounded& y, const Bounded& statistic);

// The input at a position, a vector with an element for each channel, shaped to broadcast against
// `x`.
Estimate PerChannel(const Call& call, size_t input, const Estimate& x);

inline Port Vector(std::string_view name, std::string_view type) {
  return Port(name, type).Rank(1);
}

// The domain of data in rows of `length` (input 0), of its scale (1) and of its bias.
Domain RowsFrom(size_t input, int64_t length);

void DrawEpsilon(Draft& draft);
// The first port gets `shape`, and the others are vectors of `length`.
void DrawPerChannel(Draft& draft, const Shape& shape, int64_t length,
                    std::initializer_list<const char*> ports);

}  // namespace oprig::reference
