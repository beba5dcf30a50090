// The arithmetic of one head of Attention, with a row for each query and a column for each key.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// The specification's diagram passes tensors from step to step, so a device may round to their
// types after each one, or keep more.
struct AttentionTypes {
  DType scores;
  DType softmax;
  DType values;
};

// Queries or keys, as they are but for the error of multiplying them by the root of `scale` first.
Bounded AsFactor(const Bounded& x, double scale, DType dtype);
// scale * queries keys, of two such factors.
Bounded Scores(const Bounded& queries, const Bounded& keys, double scale, DType dtype);

Bounded SoftCapped(const Bounded& scores, double cap, DType dtype);

// Softmax before its division, with ranges that also hold where it is taken a block at a time.
class Weighting {
 public:
  Weighting(const Bounded& scores, const AttentionTypes& types);

  Bounded Probabilities() const;
  Bounded Average(const Bounded& values) const;

 private:
  AttentionTypes types_;
  Bounded weights_;
  Bounded total_;
};

}  // namespace oprig::reference
