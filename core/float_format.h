// Binary floating-point formats, and rounding a double to one of them.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

namespace oprig {

inline constexpr double kInf = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

struct FloatFormat {
  std::string_view name;
  double unit;  // Unit roundoff: 2^-p for p significand bits.
  double min_normal;
  double max;

  constexpr double min_subnormal() const { return min_normal * (2 * unit); }

  double FractionBits() const { return -std::log2(2 * unit); }

  // Whether every value of `other` is one of ours.
  constexpr bool Holds(const FloatFormat& other) const {
    return unit <= other.unit && min_normal <= other.min_normal && max >= other.max;
  }

  // The spacing of our values around `x`.
  double Ulp(double x) const {
    constexpr uint64_t kExponentBits = 0x7FF0'0000'0000'0000;
    const double power = std::bit_cast<double>(std::bit_cast<uint64_t>(x) & kExponentBits);
    return std::min(std::max(power, min_normal), max) * (2 * unit);
  }

  // Rounds to nearest, ties to even, overflowing to infinity. It has no branch, so loops
  // vectorise: a double of 1.5 * 2^52 ulps has our spacing, so adding it does the rounding.
  double Round(double x) const {
    const double shift = unit > 0x1p-53 ? Ulp(x) * 0x1.8p52 : 0.0;
    const double rounded = std::abs((x + shift) - shift);
    return std::copysign(rounded > max ? kInf : rounded, x);
  }

  constexpr bool operator==(const FloatFormat& other) const { return name == other.name; }
};

inline constexpr FloatFormat kFloat64Format{"float64", 0x1p-53, 0x1p-1022, 0x1.fffffffffffffp1023};
inline constexpr FloatFormat kFloat32Format{"float32", 0x1p-24, 0x1p-126, 0x1.fffffep127};
inline constexpr FloatFormat kTf32Format{"tf32", 0x1p-11, 0x1p-126, 0x1.ffcp127};
inline constexpr FloatFormat kFloat16Format{"float16", 0x1p-11, 0x1p-14, 0x1.ffcp15};
inline constexpr FloatFormat kBFloat16Format{"bfloat16", 0x1p-8, 0x1p-126, 0x1.fep127};
// Of these only e5m2 has an infinity; core/small_floats.h says what the others store for one.
inline constexpr FloatFormat kE4M3FNFormat{"float8_e4m3fn", 0x1p-4, 0x1p-6, 448};
inline constexpr FloatFormat kE4M3FNUZFormat{"float8_e4m3fnuz", 0x1p-4, 0x1p-7, 240};
inline constexpr FloatFormat kE5M2Format{"float8_e5m2", 0x1p-3, 0x1p-14, 57344};
inline constexpr FloatFormat kE5M2FNUZFormat{"float8_e5m2fnuz", 0x1p-3, 0x1p-15, 57344};
inline constexpr FloatFormat kE8M0Format{"float8_e8m0fnu", 0x1p-1, 0x1p-127, 0x1p127};
inline constexpr FloatFormat kE2M1Format{"float4_e2m1fn", 0x1p-2, 1, 6};

}  // namespace oprig
