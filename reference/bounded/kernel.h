// The loop under every elementwise primitive. For this folder's sources, not for formulas.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "reference/bounded/ball.h"

namespace oprig::reference {

inline Bounded WithRadius(Bounded x) {
  if (!x.radius) {
    x.radius = NewPlane(x.size());
    std::fill_n(x.radius.get(), x.size(), 0.0);
  }
  return x;
}

inline Bounded Unrounded(Bounded x) {
  x.unrounded = true;
  return x;
}

// The values and radii of a run of an operand. A mask of 0 repeats a vector of one element.
struct Stream {
  const double* value;
  const double* radius;
  int64_t value_mask;
  int64_t radius_mask;

  Ball One(int64_t i) const { return {value[i & value_mask], radius[i & radius_mask]}; }
  Balls Full(int64_t i) const {
    return {LoadLanes(value + (i & value_mask)), LoadLanes(radius + (i & radius_mask))};
  }
  Balls Part(int64_t i, int64_t count) const {
    return {LoadLanes(value + (i & value_mask), count),
            LoadLanes(radius + (i & radius_mask), count)};
  }
};

// An operand in step with a result of rows x cols, which goes a row at a time or as one run.
class Operand {
 public:
  Operand(const Bounded& x, int64_t rows, int64_t cols, bool by_rows);
  Operand(const Operand&) = delete;
  Operand& operator=(const Operand&) = delete;

  // Valid until the next call.
  Stream Run(int64_t row);

 private:
  Bounded expanded_;
  const Bounded* source_;
  bool repeated_;
  Lanes value_{};
  Lanes radius_{};
};

// Returns the greatest radii. An `op` that takes single Balls is slower, but may call anything.
template <typename Op, typename... Streams>
[[gnu::flatten]] Lanes ZipLoop(int64_t size, double* v, double* r, const Op op,
                               const Streams... in) {
  if constexpr (std::is_invocable_v<Op, std::conditional_t<true, Balls, Streams>...>) {
    Lanes widest{};
    const auto step = [&](int64_t i, int64_t count, auto... balls) {
      const Balls result = op(balls...);
      StoreLanes(result.v, v + i, count);
      StoreLanes(result.r, r + i, count);
      widest = Greater(widest, result.r);
    };
    int64_t i = 0;
    for (; i + kLanes <= size; i += kLanes) step(i, kLanes, in.Full(i)...);
    if (const int64_t left = size - i; left > 0) step(i, left, in.Part(i, left)...);
    return widest;
  } else {
    double widest = 0;
    for (int64_t i = 0; i < size; ++i) {
      const Ball result = op(in.One(i)...);
      v[i] = result.v;
      r[i] = result.r;
    }
    for (int64_t i = 0; i < size; ++i) widest = std::max(widest, r[i]);
    return Splat(widest);
  }
}

struct Zipped {
  // It has no radius if all are 0.
  Bounded result;
  bool any_open;
};

// Applies `op(Balls...) -> Balls` to the operands as they are, broadcasting them.
template <typename Op, typename... Rest>
Zipped ZipAll(const Op& op, const Bounded& x, const Rest&... rest) {
  Bounded result{.arithmetic = x.arithmetic, .rows = 1, .cols = 1};
  for (const Bounded* operand : {&x, &rest...}) {
    if (operand->rows != 1) result.rows = operand->rows;
    if (operand->cols != 1) result.cols = operand->cols;
    result.origin = std::max(result.origin, std::min(operand->origin, Origin::kDrawn));
  }
  const int64_t size = result.size();
  result.value = NewPlane(size);
  result.radius = NewPlane(size);
  // A row or a column is not written out, unless the rows are too short to pay for a call each.
  const auto partial = [&](const Bounded& operand) {
    return operand.size() != size && operand.size() != 1;
  };
  const bool by_rows = result.cols >= 4 * kLanes && (partial(x) || ... || partial(rest));
  const int64_t length = by_rows ? result.cols : size;
  Lanes greatest{};
  [&](auto&&... in) {
    for (int64_t row = 0; row * length < size; ++row) {
      greatest = Greater(greatest, ZipLoop(length, result.value.get() + row * length,
                                           result.radius.get() + row * length, op, in.Run(row)...));
    }
  }(Operand(x, result.rows, result.cols, by_rows),
    Operand(rest, result.rows, result.cols, by_rows)...);
  const double widest = Greatest(greatest);
  if (widest == 0) result.radius = nullptr;
  return {std::move(result), widest == kInf};
}

template <typename Op>
Bounded Zip(const Bounded& a, const Bounded& b, const Op& op) {
  return ZipAll(op, a, b).result;
}

// The same on the operands once they are settled, in one loop.
template <typename Op>
Zipped ZipSettled(const Bounded& a, const Bounded& b, const Op& op) {
  if (a.unrounded && a.size() < b.size()) return ZipSettled(Settled(a), b, op);
  if (b.unrounded && b.size() < a.size()) return ZipSettled(a, Settled(b), op);
  if (!a.unrounded && !b.unrounded) return ZipAll(op, a, b);
  const Rounder round(*a.arithmetic);
  const Zipped zipped =
      b.unrounded ? ZipAll([=](Balls x, Balls y) { return op(x, round(y)); }, Settled(a), b)
                  : ZipAll([=](Balls x, Balls y) { return op(round(x), y); }, a, b);
  // For the reason, if it is an overflow.
  if (zipped.any_open) Settled(b.unrounded ? b : a);
  return zipped;
}

}  // namespace oprig::reference
