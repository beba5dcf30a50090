#include "reference/normal.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace oprig::reference {
namespace {

constexpr size_t kBatch = 256;
using Batch = std::array<double, kBatch>;

// Natural logarithms of normal numbers by the series for 2 atanh, to the last few bits. Each step
// goes over all of them, so that it vectorises and none waits for the step before.
Batch Logarithms(const Batch& x, size_t count) {
  constexpr uint64_t kFraction = (uint64_t{1} << 52) - 1;
  Batch t;
  Batch sum{};
  for (size_t i = 0; i < count; ++i) {
    const auto mantissa = std::bit_cast<double>((std::bit_cast<uint64_t>(x[i]) & kFraction) |
                                                std::bit_cast<uint64_t>(0.5));
    t[i] = (mantissa - 1) / (mantissa + 1);
  }
  for (int k = 33; k > 0; k -= 2) {
    for (size_t i = 0; i < count; ++i) sum[i] = sum[i] * (t[i] * t[i]) + 1.0 / k;
  }
  for (size_t i = 0; i < count; ++i) {
    const int exponent = static_cast<int>(std::bit_cast<uint64_t>(x[i]) >> 52) - 1022;
    sum[i] = 2 * t[i] * sum[i] + exponent * std::numbers::ln2;
  }
  return sum;
}

}  // namespace

// Marsaglia's polar method.
void DrawNormals(Random& random, std::span<double> out) {
  while (!out.empty()) {
    const size_t count = std::min(kBatch, out.size());
    Batch squares;
    for (size_t i = 0; i < count;) {
      const double x = 2 * random.Unit() - 1;
      const double y = 2 * random.Unit() - 1;
      const double square = x * x + y * y;
      out[i] = x;
      squares[i] = square;
      i += static_cast<size_t>((square > 0) & (square < 1));
    }
    const Batch logs = Logarithms(squares, count);
    for (size_t i = 0; i < count; ++i) out[i] *= std::sqrt(-2 * logs[i] / squares[i]);
    out = out.subspan(count);
  }
}

}  // namespace oprig::reference
