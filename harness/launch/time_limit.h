// A span of time that began when this was made.
#pragma once

#include <chrono>

namespace oprig {

class TimeLimit {
 public:
  explicit TimeLimit(double seconds) : seconds_(seconds) {}

  double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  bool spent() const { return elapsed() >= seconds_; }

 private:
  double seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace oprig
