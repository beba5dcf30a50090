// A time by which something is to be done.
#pragma once

#include <algorithm>
#include <chrono>

namespace oprig::hunt {

class Deadline {
 public:
  // From now.
  explicit Deadline(double seconds) : seconds_(seconds) {}

  double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  double left() const { return seconds_ - elapsed(); }
  bool passed() const { return left() <= 0; }
  // One from now that is no later than this.
  Deadline Within(double seconds) const { return Deadline(std::min(seconds, left())); }

 private:
  double seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace oprig::hunt
