// The cells of one axis that a sample at a fractional coordinate reads, and their weights.
#pragma once

#include <array>
#include <span>

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// In cells, with 0 at the centre of the first. A device's may be off by `error`.
struct Coordinate {
  double at = 0;
  double error = 0;
};

inline Coordinate CoordinateAt(const Bounded& settled, int64_t index) {
  return {settled.value[index], settled.RadiusAt(index)};
}

struct Tap {
  int64_t cell;
  double weight;
  // How far the coordinate's error may move the weight. The weights still add up to 1.
  double drift;
  // How far rounding may move it besides.
  double error;
};

// Every cell that a device may touch, even with a weight of 0.
class Taps {
 public:
  static Taps Unknown();
  static Taps Outside();

  // Taps of one cell add up. A negative cell is padding, which holds 0.
  void Add(const Tap& tap);
  // Also admits the weights of `other`.
  void Admit(const Taps& other);

  std::span<const Tap> inside() const { return {taps_.data(), size_}; }
  bool padded() const { return padded_; }
  // Whether the coordinate is not finite, or too coarse to tell where it lies.
  bool unknown() const { return unknown_; }

 private:
  Tap& Find(int64_t cell);

  // A cubic with an error of one cell reaches seven, and a second reading no more than seven.
  std::array<Tap, 14> taps_;
  size_t size_ = 0;
  bool padded_ = false;
  bool unknown_ = false;
};

enum class Interpolation : uint8_t { kNearest, kLinear, kCubic };
enum class Beyond : uint8_t { kZeros, kBorder, kReflection };

struct SampledAxis {
  // Not 0, unless there are zeros beyond.
  int64_t length;
  Interpolation interpolation = Interpolation::kLinear;
  Beyond beyond = Beyond::kZeros;
  // How far the border lies outside the centres of the end cells.
  double margin = 0;
};

Taps TapsAt(const Arithmetic& arithmetic, const SampledAxis& axis, Coordinate x);

}  // namespace oprig::reference
