// The elements of a tensor as a device holds them, in a form that compares exactly in every type.
#pragma once

#include "reference/estimate.h"

namespace oprig::reference {

// Keys are ordered as their numbers are. The two zeros have one key, and NaN has the greatest.
class Keys {
 public:
  Keys(const Arithmetic& arithmetic, const Estimate& x);

  const Ints& value() const { return value_; }
  // The ends of what an earlier node, or the load, may have given. An open float may be NaN.
  const Ints& low() const { return low_.empty() ? value_ : low_; }
  const Ints& high() const { return high_.empty() ? value_ : high_; }
  // Whether no element has a range.
  bool sure() const { return low_.empty(); }

  // Rounded, for an integer above 2^53.
  double Number(int64_t key) const;

 private:
  void ReadWideIntegers(const Estimate& x);
  void ReadNumbers(const Bounded& x, DType dtype);

  // The type whose bits the keys are made from.
  DType source_ = DType::kFloat64;
  Ints value_;
  Ints low_;
  Ints high_;
};

}  // namespace oprig::reference
