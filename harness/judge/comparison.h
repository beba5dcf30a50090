// One output of a device against the reference's ranges, element by element.
#pragma once

#include <functional>

#include "reference/estimate.h"

namespace oprig {

struct Figures {
  int64_t elements = 0;
  int64_t wrong = 0;
  int64_t open = 0;
  // The largest errors, over elements where both sides are finite. Relative errors are of nonzero
  // values, and ulps are of the output's type; for integers, an ulp is 1.
  double max_abs = 0;
  double max_rel = 0;
  double max_ulp = 0;
  // The largest error as a share of the radius plus the half ulp of the store.
  double bound_used = 0;

  void Merge(const Figures& other);
};

struct Element {
  int64_t index;
  double actual;
  double value;
  double low;
  double high;
};

// For all of these, `actual` has the estimate's type and shape.

Figures Compare(const reference::Estimate& expected, const Tensor& actual);

void ForEachWrong(const reference::Estimate& expected, const Tensor& actual,
                  const std::function<void(const Element&)>& visit);

// Whether the median radius is above a quarter of the values' RMS, so that passing shows little.
bool IsLoose(const reference::Estimate& expected);

}  // namespace oprig
