#include "harness/cases/right_answer.h"

#include <algorithm>
#include <cmath>

#include "core/elements.h"

namespace oprig {

Tensor RightAnswer(const reference::Estimate& estimate) {
  const DType dtype = estimate.dtype;
  if (estimate.value.dtype() == dtype) return estimate.value;
  const std::span values(estimate.value.data<double>(), estimate.size());
  if (IsFloat(dtype)) return FromDoubles(dtype, estimate.shape(), values);
  std::vector<WideInt> wholes(values.size());
  std::ranges::transform(values, wholes.begin(), [&](double value) {
    const double whole = std::isnan(value) ? 0 : std::clamp(std::nearbyint(value), -0x1p64, 0x1p64);
    return std::clamp(static_cast<WideInt>(whole), Lowest(dtype), Highest(dtype));
  });
  Tensor tensor(dtype, estimate.shape());
  WriteElements(wholes, 0, tensor);
  return tensor;
}

}  // namespace oprig
