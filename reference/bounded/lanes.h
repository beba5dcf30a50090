// One vector register of doubles. Compilers do not reliably vectorise loops with as many selects as
// the rules for NaN, Inf and open elements need, so the primitives are written on these.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

namespace oprig::reference {

#if defined(__AVX512F__)
inline constexpr int64_t kLanes = 8;
#elif defined(__AVX__)
inline constexpr int64_t kLanes = 4;
#else
inline constexpr int64_t kLanes = 2;
#endif

using Lanes [[gnu::vector_size(kLanes * sizeof(double))]] = double;
// What a comparison gives; also the lanes' bits.
using Mask [[gnu::vector_size(kLanes * sizeof(double))]] = int64_t;

// Subtracting 0 keeps -0, as adding it would not.
inline Lanes Splat(double x) { return x - Lanes{}; }

inline Lanes LoadLanes(const double* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

// Elements `stride` apart. The lanes from `count` on repeat the first.
inline Lanes LoadLanes(const double* from, int64_t count, int64_t stride = 1) {
  Lanes lanes{};
  for (int64_t i = 0; i < kLanes; ++i) lanes[i] = from[i < count ? i * stride : 0];
  return lanes;
}

// Elements of the two vectors at `from`. Each index counts modulo their length.
inline Lanes Picked(const double* from, Mask index) {
#if __has_builtin(__builtin_shuffle)
  return __builtin_shuffle(LoadLanes(from), LoadLanes(from + kLanes), index);
#else
  Lanes lanes{};
  for (int64_t i = 0; i < kLanes; ++i) lanes[i] = from[index[i] & (2 * kLanes - 1)];
  return lanes;
#endif
}

inline void StoreLanes(Lanes lanes, double* to, int64_t count = kLanes) {
  std::memcpy(to, &lanes, count * sizeof(double));
}

inline Lanes MaskBits(Lanes x, int64_t bits) {
  return reinterpret_cast<Lanes>(reinterpret_cast<Mask>(x) & bits);
}

inline double Magnitude(double x) { return std::abs(x); }
inline Lanes Magnitude(Lanes x) { return MaskBits(x, INT64_MAX); }

// `a` if either is NaN.
inline Lanes Greater(Lanes a, Lanes b) { return b > a ? b : a; }

inline Mask IsNan(Lanes x) { return x != x; }  // NOLINT(misc-redundant-expression)

// For magnitudes below 2^52; greater ones may be called fractions.
inline Mask IsWhole(Lanes magnitude) { return (magnitude + 0x1p52) - 0x1p52 == magnitude; }

inline Lanes SquareRoots(Lanes x) {
  for (int64_t i = 0; i < kLanes; ++i) x[i] = std::sqrt(x[i]);
  return x;
}

inline double Greatest(Lanes x) {
  double greatest = x[0];
  for (int64_t i = 1; i < kLanes; ++i) greatest = x[i] > greatest ? x[i] : greatest;
  return greatest;
}

}  // namespace oprig::reference
