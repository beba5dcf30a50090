// A span of time that began when this was made.
#pragma once

#include <algorithm>
#include <chrono>

namespace oprig {

class TimeLimit {
 public:
  explicit TimeLimit(double seconds) : seconds_(seconds) {}

  double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  double left() const { return seconds_ - elapsed(); }
  bool spent() const { return left() <= 0; }
  // One from now that ends no later than this.
  TimeLimit Within(double seconds) const { return TimeLimit(std::min(seconds, left())); }

 private:
  double seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace oprig
