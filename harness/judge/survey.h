// All that the judge needs to know of an output's elements, from one pass over them.
#pragma once

#include "harness/judge/figures.h"
#include "harness/judge/scatter.h"
#include "reference/estimate.h"

namespace oprig {

// A radius above this is too wide for values of such a mean square.
double LooseRadius(double mean_square);

struct Survey {
  Figures figures;
  // All 0 unless they were asked for.
  ErrorMoments moments;
  // The greatest radius that is finite.
  double widest = 0;

  void Merge(const Survey& other);
  // True only if IsLoose would be false, which takes two more passes to tell.
  bool IsSurelySharp() const;
};

// `actual` has the estimate's shape.
Survey TakeSurvey(const reference::Estimate& expected, const Tensor& actual, bool with_moments);

}  // namespace oprig
