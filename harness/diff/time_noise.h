// How far the times of two runs differ by chance.
#pragma once

#include "harness/report/recorded.h"

namespace oprig {

// Two runs differ by more than the repeats within one do. That noise shows in how far the ratios of
// all cases lie apart; it is read from their quicker half, which no slowdown of a few ops reaches.
class TimeNoise {
 public:
  void Add(const Recorded& before, const Recorded& after);
  // The least ratio of two times that is not noise.
  double Ratio();

 private:
  std::vector<float> logs_;
};

}  // namespace oprig
