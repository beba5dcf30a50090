#include "harness/diff/time_noise.h"

#include <algorithm>
#include <cmath>

#include "harness/diff/change.h"

namespace oprig {

void TimeNoise::Add(const Recorded& before, const Recorded& after) {
  const auto times = TimesOf(before, after);
  if (times && times->first.median > 0 && times->second.median > 0)
    logs_.push_back(static_cast<float>(std::log(times->second.median / times->first.median)));
}

double TimeNoise::Ratio() {
  constexpr size_t kFewest = 20;
  // For normal noise the shortest half is 1.35 deviations wide.
  constexpr double kWidths = 4;
  if (logs_.size() < kFewest) return 1;
  std::ranges::sort(logs_);
  const size_t half = logs_.size() / 2;
  float width = logs_.back() - logs_.front();
  for (size_t i = 0; i + half < logs_.size(); ++i)
    width = std::min(width, logs_[i + half] - logs_[i]);
  return std::exp(kWidths * width);
}

}  // namespace oprig
