#include "reference/products.h"

#include <numeric>

#include "reference/bounded/dot.h"
#include "reference/bounded/elementwise.h"
#include "reference/integers.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// Enough rows to keep the GEMM efficient and to pay for each pass over the right factor, while a
// long batch goes in slices. With few columns there is little reuse, so they stay in the cache.
int64_t RowsPerSlice(int64_t cols) { return std::min<int64_t>(16 * cols, 1024); }

// A layer's weights meet few rows, so widening all of them first would cost more than the product.
// They go in strips of about 4 MB, in whole tiles of the GEMM's widest kernel.
int64_t ColumnsPerStrip(int64_t rows, int64_t depth, int64_t cols) {
  const int64_t strip =
      24 * std::max({int64_t{5}, rows / 6, (1 << 19) / 24 / std::max<int64_t>(depth, 1)});
  return cols >= 2 * strip ? strip : cols;
}

// Whether the matrix from `first` on is tame, a row at a time.
bool IsTameMatrix(const Arithmetic& arithmetic, Estimate x, int64_t first, int64_t rows,
                  int64_t cols) {
  x.radius.reset();
  for (int64_t row = 0; row < rows; ++row) {
    if (!IsTame(Load(arithmetic, x, first + row * cols, 1, cols))) return false;
  }
  return true;
}

Bounded ColumnsOf(const Bounded& x, int64_t first, int64_t count) {
  if (x.cols == 1 || x.cols == count) return x;
  std::vector<int32_t> index(count);
  std::iota(index.begin(), index.end(), static_cast<int32_t>(first));
  return GatherColumns(x, index, 0);
}

Estimate MultiplyIntegers(const Arithmetic& arithmetic, const Estimate& a, const Estimate& b) {
  const int64_t m = a.dim(1);
  const int64_t k = a.dim(2);
  const int64_t n = b.dim(2);
  const std::vector<Whole> rows = LoadWholes(a, 0, a.size());
  const std::vector<Whole> columns = LoadWholes(Transposed(b, {0, 2, 1}), 0, b.size());
  std::vector<Whole> terms(k);
  return CollectWholes(arithmetic, a.dtype, {a.dim(0), m, n}, [&](int64_t index) {
    const int64_t row = index / n;
    const int64_t column = row / m * n + index % n;
    for (int64_t i = 0; i < k; ++i) terms[i] = rows[row * k + i] * columns[column * k + i];
    return Sum(terms, a.dtype);
  });
}

// A scale that the compute format does not hold is off by its unit, and so is the scaled product,
// which is at most |y| + |c|. That error is common to all elements.
Bounded WithRoundedScale(const Bounded& y, const std::optional<Bounded>& c, double scale) {
  const Arithmetic& arithmetic = *y.arithmetic;
  if (arithmetic.compute.Round(scale) == scale) return y;
  const double off = std::abs(arithmetic.compute.Round(scale) / scale - 1);
  const double relative = std::max(off, arithmetic.Unit(arithmetic.compute));
  const auto share = [&](const Bounded& x) {
    Bounded part{&arithmetic, x.rows, x.cols, NewPlane(x.size())};
    for (int64_t i = 0; i < x.size(); ++i)
      part.value[i] = IsFinite(x.value[i]) ? relative * x.value[i] : 0;
    return part;
  };
  Bounded widened = Widened(y, share(y));
  if (c) widened = Widened(widened, share(*c));
  widened.scatter = {};
  return widened;
}

}  // namespace

Estimate MultiplyFloats(const Arithmetic& arithmetic, const Estimate& a, const Estimate& b,
                        double scale, const Addend& addend) {
  const int64_t m = a.dim(1);
  const int64_t k = a.dim(2);
  const int64_t n = b.dim(2);
  const int64_t strip = ColumnsPerStrip(m, k, n);
  Collector y(a.dtype, {a.dim(0), m, n});
  for (int64_t batch = 0; batch < a.dim(0) && m * n > 0; ++batch) {
    const int64_t first = batch * k * n;
    const bool tame =
        strip == n || b.origin == Origin::kZeroMean || IsTameMatrix(arithmetic, b, first, k, n);
    for (int64_t col = 0; col < n; col += strip) {
      const int64_t cols = std::min(strip, n - col);
      const Estimate part = Viewed(b, {{k, cols}, {n, 1}, first + col});
      const Bounded right = Settled(Load(arithmetic, part, 0, k, cols));
      for (int64_t row = 0; row < m; row += RowsPerSlice(n)) {
        const int64_t count = std::min(RowsPerSlice(n), m - row);
        const Bounded left = Load(arithmetic, a, (batch * m + row) * k, count, k);
        std::optional<Bounded> c = addend ? addend(row, count) : std::nullopt;
        if (c) c = ColumnsOf(*c, col, cols);
        y.Put(WithRoundedScale(Dot(left, right, c, scale, tame), c, scale),
              (batch * m + row) * n + col, n);
      }
    }
  }
  return std::move(y).Finish();
}

Estimate Multiply(const Arithmetic& arithmetic, const Estimate& a, const Estimate& b) {
  return IsFloat(a.dtype) ? MultiplyFloats(arithmetic, a, b, 1, nullptr)
                          : MultiplyIntegers(arithmetic, a, b);
}

}  // namespace oprig::reference
