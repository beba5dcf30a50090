// Random numbers that are the same on every platform.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace oprig::reference {

// One of many independent streams: Philox 4x64 with `key`, counting within `stream`.
class Random {
 public:
  using Pair = std::array<uint64_t, 2>;

  explicit Random(Pair key, Pair stream = {}) : key_(key), stream_(stream) {}

  uint64_t Next() {
    if (used_ == block_.size()) Refill();
    return block_[used_++];
  }

  // In [0, count). The bias is below count / 2^64.
  uint64_t Below(uint64_t count) {
    return static_cast<uint64_t>((static_cast<__uint128_t>(Next()) * count) >> 64);
  }
  int64_t Between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(Below(high - low + 1));
  }
  // In [0, 1), with 53 random bits.
  double Unit() { return static_cast<double>(static_cast<int64_t>(Next() >> 11)) * 0x1p-53; }
  bool Chance(double probability) { return Unit() < probability; }

 private:
  void Refill();

  Pair key_;
  Pair stream_;
  uint64_t counter_ = 0;
  std::array<uint64_t, 32> block_{};
  size_t used_ = block_.size();
};

}  // namespace oprig::reference
