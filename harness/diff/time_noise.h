// How far the times of two runs differ by chance.
#pragma once

#include "harness/report/recorded.h"

namespace oprig {

// Two runs differ by more than the repeats within one do. That noise shows in how far the ratios of
// all cases lie apart; it is read from the half of them that lie closest together, so that real
// changes do not count as noise.
class TimeNoise {
 public:
  void Add(const Recorded& before, const Recorded& after);
  // The least ratio of two times that is not noise.
  double Ratio();

 private:
  std::vector<float> logs_;
};

}  // namespace oprig
