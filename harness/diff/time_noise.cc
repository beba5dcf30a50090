#include "harness/diff/time_noise.h"

#include <algorithm>
#include <cmath>

#include "harness/diff/change.h"

namespace oprig {
namespace {

float Quantile(std::vector<float>& values, double share) {
  const auto at =
      values.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, at);
  return *at;
}

}  // namespace

void TimeNoise::Add(const Recorded& before, const Recorded& after) {
  const auto times = TimesOf(before, after);
  if (times && times->first.median > 0 && times->second.median > 0)
    logs_.push_back(static_cast<float>(std::log(times->second.median / times->first.median)));
}

double TimeNoise::Ratio() {
  constexpr size_t kFewest = 20;
  constexpr double kWidths = 4;
  if (logs_.size() < kFewest) return 1;
  const float middle = Quantile(logs_, 0.5);
  return std::exp(kWidths * (middle - Quantile(logs_, 0.1)));
}

}  // namespace oprig
