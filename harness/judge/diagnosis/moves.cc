// Whether an output holds the right values in the wrong places.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/strided.h"
#include "harness/judge/diagnosis/failure.h"

namespace oprig {
namespace {

// Whether each element of the device's is right at `view`'s place for it.
bool FitsThrough(const Errors& errors, const View& view) {
  Ints index(view.shape.size());
  for (const double got : errors.got) {
    if (!errors.Fits(
            std::inner_product(index.begin(), index.end(), view.strides.begin(), view.offset), got))
      return false;
    Advance(index, view.shape);
  }
  return true;
}

Findings Transposed(const Errors& errors) {
  constexpr size_t kMostAxes = 5;
  if (errors.shape.size() > kMostAxes) return {};
  Ints order(errors.shape.size());
  std::iota(order.begin(), order.end(), 0);
  // Axes of length 1 could stand anywhere, so a layout that people use comes first.
  if (order.size() == 4 && FitsThrough(errors, PermutedView(errors.shape, {0, 2, 3, 1}))) {
    return {{"permuted", "the values are right, but laid out as NHWC"}};
  }
  while (std::ranges::next_permutation(order).found) {
    if (FitsThrough(errors, PermutedView(errors.shape, order))) {
      return {{"permuted", "the values are right, but transposed to the axes " + ToString(order)}};
    }
  }
  return {};
}

Findings Flipped(const Errors& errors) {
  for (size_t axis = 0; axis < errors.shape.size(); ++axis) {
    View view{errors.shape, Strides(errors.shape)};
    view.offset = (errors.shape[axis] - 1) * view.strides[axis];
    view.strides[axis] *= -1;
    if (FitsThrough(errors, view))
      return {{"permuted", Cat("the values are right, but reversed along axis ", axis)}};
  }
  return {};
}

// Only where both places lie in the tensor, and if that puts right most of what is wrong.
bool FitsShifted(const Errors& errors, const Ints& shift) {
  const Ints strides = Strides(errors.shape);
  const int64_t distance =
      std::inner_product(shift.begin(), shift.end(), strides.begin(), int64_t{0});
  Ints index(shift.size());
  int64_t mended = 0;
  for (int64_t i = 0; i < errors.size(); ++i, Advance(index, errors.shape)) {
    bool inside = true;
    for (size_t axis = 0; axis < shift.size(); ++axis) {
      inside &= index[axis] + shift[axis] >= 0 && index[axis] + shift[axis] < errors.shape[axis];
    }
    if (!inside) continue;
    if (!errors.Fits(i + distance, errors.got[i])) return false;
    mended += errors.Fits(i, errors.got[i]) || errors.IsOpen(i + distance) ? 0 : 1;
  }
  return mended >= 4 && 3 * mended >= std::ssize(errors.wrong);
}

Findings Shifted(const Errors& errors) {
  const size_t rank = errors.shape.size();
  for (const int64_t by : {1, -1, 2, -2, 3, -3}) {
    for (size_t axis = 0; axis <= rank; ++axis) {
      // After each axis alone, all the spatial ones together.
      const bool spatial = axis == rank;
      if (spatial && rank < 4) continue;
      Ints shift(rank);
      std::fill(shift.begin() + static_cast<int64_t>(spatial ? 2 : axis),
                shift.begin() + static_cast<int64_t>(spatial ? rank : axis + 1), by);
      if (!FitsShifted(errors, shift)) continue;
      return {{"shifted", fmt::format("each holds the value that belongs {} {} along {}",
                                      std::abs(by), by > 0 ? "later" : "earlier",
                                      spatial ? "each axis from 2 on" : Cat("axis ", axis))}};
    }
  }
  return {};
}

Findings Shuffled(const Errors& errors) {
  std::vector<double> got;
  Ints places = errors.wrong;
  for (const int64_t i : places) {
    if (std::isnan(errors.got[i]) || std::isnan(errors.value[i])) return {};
    got.push_back(errors.got[i]);
  }
  // The extremes settle nearly every case without a sort.
  const auto value = [&](int64_t i) { return errors.value[i]; };
  if (!errors.Fits(std::ranges::max(places, {}, value), std::ranges::max(got))) return {};
  std::ranges::sort(got);
  std::ranges::sort(places, {}, value);
  // Few distinct values, as of bools, match in any case.
  std::vector<double> distinct;
  std::ranges::unique_copy(got, std::back_inserter(distinct));
  const bool same =
      std::ranges::equal(places, got, [&](int64_t i, double x) { return errors.Fits(i, x); });
  if (!same || distinct.size() < 4) return {};
  return {{"permuted", "they are the right values in another order"}};
}

}  // namespace

Findings FindMoves(const Errors& errors) {
  if (errors.wrong.size() < 4) return {};
  for (const auto find : {Transposed, Flipped, Shifted, Shuffled}) {
    if (Findings findings = find(errors); !findings.empty()) return findings;
  }
  return {};
}

}  // namespace oprig
