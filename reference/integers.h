// Exact integer arithmetic, for formulas on integer tensors.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "reference/estimate.h"

namespace oprig::reference {

// An integer of some element type. ONNX says nothing of overflow, and devices wrap or saturate,
// so a result that does not fit is undefined, as is all that follows from it.
class Whole {
 public:
  Whole() = default;
  Whole(WideInt value, DType dtype)
      : value_(value), lowest_(Lowest(dtype)), highest_(Highest(dtype)), defined_(Fits(value)) {}

  WideInt value() const { return value_; }
  bool defined() const { return defined_; }

  // Another number of the same type; undefined if this one is, or if `valid` is false.
  Whole With(WideInt value, bool valid = true) const {
    Whole other = *this;
    other.defined_ = defined_ && valid && Fits(value);
    other.value_ = other.defined_ ? value : 0;
    return other;
  }

  friend Whole operator+(Whole a, Whole b) { return a.With(a.value_ + b.value_, b.defined_); }
  friend Whole operator-(Whole a, Whole b) { return a.With(a.value_ - b.value_, b.defined_); }
  friend Whole operator-(Whole a) { return a.With(-a.value_); }
  friend Whole operator*(Whole a, Whole b) {
    WideInt product = 0;
    const bool overflows = __builtin_mul_overflow(a.value_, b.value_, &product);
    return a.With(product, b.defined_ && !overflows);
  }
  // Rounds toward zero.
  friend Whole operator/(Whole a, Whole b) {
    return b.value_ == 0 ? a.With(0, false) : a.With(a.value_ / b.value_, b.defined_);
  }
  friend Whole Abs(Whole a) { return a.value_ < 0 ? -a : a; }
  friend Whole Max(Whole a, Whole b) { return a.With(std::max(a.value_, b.value_), b.defined_); }
  friend Whole Min(Whole a, Whole b) { return a.With(std::min(a.value_, b.value_), b.defined_); }

 private:
  bool Fits(WideInt value) const { return value >= lowest_ && value <= highest_; }

  WideInt value_ = 0;
  WideInt lowest_ = 0;
  WideInt highest_ = 0;
  bool defined_ = false;
};

using Wholes = std::span<const Whole>;

// A sum, which is undefined if it overflows in any order.
class WholeSum {
 public:
  explicit WholeSum(DType dtype) : gains_(0, dtype), losses_(0, dtype) {}

  void Add(Whole term) {
    Whole& side = term.value() < 0 ? losses_ : gains_;
    side = side + term;
  }
  Whole Total() const { return gains_ + losses_; }

 private:
  Whole gains_;
  Whole losses_;
};

Whole Sum(Wholes terms, DType dtype);

// Elements of an integer or bool estimate. One that is not known exactly is undefined.
std::vector<Whole> LoadWholes(const Estimate& x, int64_t first, int64_t count);

// The tensor whose element i is `element(i)`, asked in order; open where that is undefined.
Estimate CollectWholes(const Arithmetic& arithmetic, DType dtype, Shape shape,
                       const std::function<Whole(int64_t)>& element);

// Applies `formula` element by element to inputs that broadcast.
Estimate MapWholes(const Arithmetic& arithmetic, const std::vector<Estimate>& inputs, DType dtype,
                   const std::function<Whole(Wholes)>& formula);

// Reduces the rows that lie along `axes`, which are kept at length 1.
Estimate ReduceWholes(const Arithmetic& arithmetic, const Estimate& x, const Ints& axes,
                      DType dtype, const std::function<Whole(Wholes)>& formula);

}  // namespace oprig::reference
