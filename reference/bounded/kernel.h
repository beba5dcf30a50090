// The loop under every elementwise primitive. For this folder's sources, not for formulas.
#pragma once

#include <algorithm>

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// One element of a bounded matrix.
struct Ball {
  double v;
  double r;
};

// Whether the device may see zero, or the other sign.
inline bool SignInDoubt(Ball x) { return (x.r > 0) & !(x.r < std::abs(x.v)); }

// The radius `r` for the value `v`, under the rules for NaN, Inf and open elements.
inline double Checked(double v, double r, bool open) {
  const double finite = r < kInf ? r : kInf;
  return open ? kInf : (IsFinite(v) ? finite : 0);
}

inline Bounded WithRadius(Bounded x) {
  if (!x.radius) {
    x.radius = NewPlane(x.size());
    std::fill_n(x.radius.get(), x.size(), 0.0);
  }
  return x;
}

// A function of its own, since compilers heed `__restrict` only on parameters.
template <typename Op>
void ZipLoop(int64_t size, const double* av, const double* ar, const double* bv, const double* br,
             double* __restrict v, double* __restrict r, const Op op) {
  for (int64_t i = 0; i < size; ++i) {
    const Ball ball = op(Ball{av[i], ar[i]}, Ball{bv[i], br[i]});
    v[i] = ball.v;
    r[i] = ball.r;
  }
}

enum class Exactness : uint8_t { kKept, kLost };

// Applies `op(Ball, Ball) -> Ball` to the operands as they are, broadcasting them. With kKept,
// exact operands give a result without a radius.
template <Exactness exactness, typename Op>
Bounded Zip(const Bounded& left, const Bounded& right, const Op& op) {
  const int64_t rows = left.rows == 1 ? right.rows : left.rows;
  const int64_t cols = left.cols == 1 ? right.cols : left.cols;
  const int64_t size = rows * cols;
  Bounded a = Expanded(left, rows, cols);
  Bounded b = Expanded(right, rows, cols);
  Bounded result{.arithmetic = a.arithmetic, .rows = rows, .cols = cols, .value = NewPlane(size)};
  result.origin = std::min(std::max(a.origin, b.origin), Origin::kDrawn);
  const double* av = a.value.get();
  const double* bv = b.value.get();
  double* v = result.value.get();
  if (exactness == Exactness::kKept && !a.radius && !b.radius) {
    for (int64_t i = 0; i < size; ++i) v[i] = op(Ball{av[i], 0}, Ball{bv[i], 0}).v;
    return result;
  }
  a = WithRadius(std::move(a));
  b = WithRadius(std::move(b));
  result.radius = NewPlane(size);
  ZipLoop(size, av, a.radius.get(), bv, b.radius.get(), v, result.radius.get(), op);
  return result;
}

inline Bounded Unrounded(Bounded x) {
  x.unrounded = true;
  return x;
}

}  // namespace oprig::reference
