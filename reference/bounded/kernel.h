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

// An operand as values and radii in step with the result, a stretch at a time.
class Operand {
 public:
  static constexpr int64_t kStretch = 512;

  Operand(const Bounded& x, int64_t rows, int64_t cols);
  Operand(const Operand&) = delete;
  Operand& operator=(const Operand&) = delete;

  const double* value(int64_t first) const { return value_ + first * value_step_; }
  const double* radius(int64_t first) const { return radius_ + first * radius_step_; }

 private:
  Bounded expanded_;
  const double* value_;
  const double* radius_;
  int64_t value_step_ = 1;
  int64_t radius_step_ = 1;
  // For a single element, repeated.
  alignas(64) std::array<double, kStretch> values_;
  alignas(64) std::array<double, kStretch> radii_;
};

// Returns the greatest radius. An `op` that takes single Balls is slower, but may call anything.
template <typename Op, typename... Operands>
[[gnu::flatten]] double ZipLoop(int64_t size, double* v, double* r, const Op op,
                                const Operands... in) {
  if constexpr (std::is_invocable_v<Op, std::conditional_t<true, Balls, Operands>...>) {
    Lanes widest{};
    const auto step = [&](int64_t i, int64_t count, auto... balls) {
      const Balls result = op(balls...);
      StoreLanes(result.v, v + i, count);
      StoreLanes(result.r, r + i, count);
      widest = Greater(widest, result.r);
    };
    int64_t i = 0;
    for (; i + kLanes <= size; i += kLanes)
      step(i, kLanes, Balls{LoadLanes(in.first + i), LoadLanes(in.second + i)}...);
    if (const int64_t left = size - i; left > 0) {
      step(i, left, Balls{LoadLanes(in.first + i, left), LoadLanes(in.second + i, left)}...);
    }
    return Greatest(widest);
  } else {
    double widest = 0;
    for (int64_t i = 0; i < size; ++i) {
      const Ball result = op(Ball{in.first[i], in.second[i]}...);
      v[i] = result.v;
      r[i] = result.r;
    }
    for (int64_t i = 0; i < size; ++i) widest = std::max(widest, r[i]);
    return widest;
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
  double widest = 0;
  [&](const auto&... in) {
    for (int64_t first = 0; first < size; first += Operand::kStretch) {
      widest = std::max(widest, ZipLoop(std::min(Operand::kStretch, size - first),
                                        result.value.get() + first, result.radius.get() + first, op,
                                        std::pair(in.value(first), in.radius(first))...));
    }
  }(Operand(x, result.rows, result.cols), Operand(rest, result.rows, result.cols)...);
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
