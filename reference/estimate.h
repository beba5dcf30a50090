// What the reference knows of a tensor: each element's value, and how far a device may be from it.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/strided.h"
#include "core/tensor.h"
#include "reference/bounded/bounded.h"

namespace oprig::reference {

// What mathematics says of an op's results, which a strict judge holds a device to.
struct Limits {
  double least = -kInf;
  double greatest = kInf;
  // Whether IEEE 754 settles the sign of a zero, and the formula keeps it.
  bool signed_zeros = false;
};

struct Estimate {
  DType dtype = DType::kFloat32;
  // Of type `dtype` if the elements are known to the bit. Otherwise float64, before the rounding
  // to `dtype`.
  Tensor value;
  // float64; absent if all are 0. An infinite radius marks an open element. For an integer type,
  // every whole number within the radius is right.
  std::optional<Tensor> radius;
  Origin origin = Origin::kGiven;
  // As those of Bounded.
  int64_t terms = 0;
  Scatter scatter;
  Limits limits;

  const Shape& shape() const { return value.shape(); }
  int64_t rank() const { return value.rank(); }
  int64_t size() const { return value.size(); }
  int64_t dim(int64_t axis) const { return value.shape().at(axis); }
  bool exact() const { return !radius && value.dtype() == dtype; }
};

Estimate Exactly(Tensor tensor, Origin origin = Origin::kGiven);

// A copy of the radii, which are all 0 if there are none.
std::vector<double> CopyRadii(const Estimate& x);

// Elements from `first` on: the value, and the least and greatest right result in `dtype`. An open
// element gets -Inf to +Inf, and one that must be NaN gets NaN for both. Integers above 2^53 are
// rounded here, so compare those as stored.
struct Ranges {
  std::span<double> value;
  std::span<double> low;
  std::span<double> high;
};
void ReadRanges(const Estimate& estimate, int64_t first, const Ranges& out);

// The elements of an input that steers an op, in their own type. Throws Unsupported if an earlier
// node left one in doubt; `name` is for that message.
Tensor Steering(const Estimate& x, std::string_view name);

// Moves that work for every element type, and carry the radii along.
Estimate Reshaped(const Estimate& x, Shape shape);
Estimate Viewed(const Estimate& x, const View& view);
Estimate Transposed(const Estimate& x, const Ints& order);
Estimate Broadcast(const Estimate& x, const Shape& shape);

// The general move: `move` is given the values of `sources`, all of one type, and then again
// their radii if any has them, and arranges the elements the same way each time.
Estimate Moved(std::span<const Estimate> sources,
               const std::function<Tensor(std::span<const Tensor>)>& move);

}  // namespace oprig::reference
