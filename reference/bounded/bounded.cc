#include "reference/bounded/bounded.h"

#include <algorithm>

namespace oprig::reference {
namespace {

// A matrix like `x` whose planes are `move(plane, is_radius)` of those of `x`.
template <typename Move>
Bounded Moved(const Bounded& x, int64_t rows, int64_t cols, const Move& move) {
  Bounded moved = Reshaped(x, rows, cols);
  moved.value = move(x.value, false);
  if (x.radius) moved.radius = move(x.radius, true);
  return moved;
}

void GatherRow(const double* __restrict from, std::span<const int32_t> index, double fill,
               double* __restrict to) {
  for (size_t j = 0; j < index.size(); ++j) {
    const double element = from[std::max(index[j], 0)];
    to[j] = index[j] < 0 ? fill : element;
  }
}

}  // namespace

Plane NewPlane(int64_t size) { return std::make_shared_for_overwrite<double[]>(size); }

Bounded Constant(const Arithmetic& arithmetic, double value) {
  Bounded x{.arithmetic = &arithmetic, .rows = 1, .cols = 1, .value = NewPlane(1)};
  x.value[0] = value;
  x.unrounded = arithmetic.compute.Round(value) != value || arithmetic.declared.flush_subnormals;
  return x;
}

Bounded Settled(const Bounded& x) {
  if (!x.unrounded) return x;
  const FloatFormat& format = x.arithmetic->compute;
  return RoundedTo(x, format, x.arithmetic->Unit(format), Overflow::kOpens);
}

Bounded RoundedTo(const Bounded& x, const FloatFormat& format, double unit, Overflow overflow) {
  const FloatFormat to = format;
  const double tiny = x.arithmetic->Tiny(to);
  const double limit = overflow == Overflow::kOpens ? to.max : kInf;
  const double least_kept = x.arithmetic->declared.flush_subnormals ? to.min_normal : 0;
  // A float64 result was rounded by the reference too, so it is not known to be exact.
  const double least_exact = to == kFloat64Format ? kInf : least_kept;
  // Nor can the reference tell its own overflow from an infinity that was given.
  const double greatest_finite = to == kFloat64Format ? kInf : kFloat64Format.max;

  Bounded rounded = x;
  rounded.unrounded = false;
  rounded.radius = NewPlane(x.size());
  const double* __restrict value = x.value.get();
  double* __restrict radius = rounded.radius.get();
  if (x.radius) {
    std::copy_n(x.radius.get(), x.size(), radius);
  } else {
    std::fill_n(radius, x.size(), 0.0);
  }
  int64_t inexact = 0;
  int64_t overflowed = 0;
  for (int64_t i = 0, size = x.size(); i < size; ++i) {
    const double v = std::abs(value[i]);
    const double r = radius[i];
    const bool held = (r == 0) & (to.Round(v) == v) & ((v >= least_exact) | (v == 0));
    const bool overflows = (v <= greatest_finite) & (r < kInf) & (v + r > limit);
    const double grown = held | !(v < kInf) ? r : r + unit * v + unit * r + tiny;
    radius[i] = overflows ? kInf : grown;
    inexact += radius[i] != 0 ? 1 : 0;
    overflowed += overflows ? 1 : 0;
  }
  if (inexact == 0) rounded.radius = nullptr;
  if (overflowed > 0) x.arithmetic->NoteOpen(kOverflow);
  return rounded;
}

Bounded RoundedTo(const Bounded& x, DType dtype) {
  const FloatFormat& format = FormatOf(dtype);
  if (format.Holds(x.arithmetic->compute)) return x;
  return RoundedTo(Settled(x), format, x.arithmetic->Unit(format), Overflow::kOpens);
}

Bounded Expanded(const Bounded& x, int64_t rows, int64_t cols) {
  if (x.rows == rows && x.cols == cols) return x;
  Bounded expanded = Moved(x, rows, cols, [&](const Plane& from, bool) {
    Plane to = NewPlane(rows * cols);
    for (int64_t row = 0; row < rows; ++row) {
      const double* source = from.get() + (x.rows == 1 ? 0 : row * x.cols);
      if (x.cols == cols) {
        std::copy_n(source, cols, to.get() + row * cols);
      } else {
        std::fill_n(to.get() + row * cols, cols, *source);
      }
    }
    return to;
  });
  if (x.cols != cols) expanded.origin = Origin::kGiven;
  return expanded;
}

Bounded Reshaped(Bounded x, int64_t rows, int64_t cols) {
  x.rows = rows;
  x.cols = cols;
  return x;
}

Bounded RowsOf(const Bounded& x, int64_t first, int64_t count) {
  return Moved(x, count, x.cols,
               [&](const Plane& from, bool) { return Plane(from, from.get() + first * x.cols); });
}

Bounded GatherColumns(const Bounded& x, std::span<const int32_t> index, double fill) {
  const int64_t cols = std::ssize(index);
  return Moved(x, x.rows, cols, [&](const Plane& from, bool is_radius) {
    Plane to = NewPlane(x.rows * cols);
    const double outside = is_radius ? 0 : fill;
    if (x.cols == 0) std::fill_n(to.get(), x.rows * cols, outside);
    for (int64_t row = 0; row < x.rows && x.cols > 0; ++row) {
      GatherRow(from.get() + row * x.cols, index, outside, to.get() + row * cols);
    }
    return to;
  });
}

}  // namespace oprig::reference
