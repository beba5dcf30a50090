// The survey of a stretch whose elements are all finite, judged and right, as nearly all are. It
// takes that for granted, and so runs at about the speed of memory.
#pragma once

#include <optional>

#include "harness/judge/survey.h"

namespace oprig {

inline constexpr int64_t kStretchSize = 2048;

// Nothing if they are not after all, or if the output is not a float of 32 bits or fewer. `size` is
// at most kStretchSize. Its `bound_used` may be left at 0 if it is not above `used_so_far`.
std::optional<Survey> SurveyIfTame(const reference::Estimate& expected, const Tensor& actual,
                                   int64_t first, int64_t size, bool with_moments,
                                   double used_so_far);

}  // namespace oprig
