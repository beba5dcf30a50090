// One output of a device against the reference's ranges, element by element.
#pragma once

#include <functional>

#include "harness/judge/figures.h"
#include "harness/judge/question.h"
#include "reference/estimate.h"

namespace oprig {

struct Element {
  int64_t index;
  double actual;
  double value;
  double low;
  double high;
};

// The ranges that an output is judged by: the derived ones, unless a fixed tolerance replaces them.
bool IsFixed(const Question& question, const reference::Estimate& derived);
reference::Estimate HeldTo(const Question& question, const reference::Estimate& derived);

// For all of these, `actual` has the estimate's type and shape.

Figures Compare(const reference::Estimate& expected, const Tensor& actual);

void ForEachWrong(const reference::Estimate& expected, const Tensor& actual,
                  const std::function<void(const Element&)>& visit);

// Whether the median radius is above a quarter of the values' RMS, so that passing shows little.
bool IsLoose(const reference::Estimate& expected);

}  // namespace oprig
