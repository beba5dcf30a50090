#include "reference/indexing/picks.h"

#include <algorithm>
#include <numeric>

#include "core/elements.h"
#include "core/error.h"
#include "reference/indexing/keys.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

// Indices with the ends of their ranges. One far outside every axis is brought nearer.
struct Indices {
  Indices(const Arithmetic& arithmetic, const Estimate& indices) {
    if (indices.exact()) {
      value = ToInts(indices.value);
      return;
    }
    const Keys keys(arithmetic, indices);
    const auto wholes = [&](Ints list) {
      for (int64_t& key : list) {
        key = static_cast<int64_t>(std::max(-0x1p53, std::min(0x1p53, keys.Number(key))));
      }
      return list;
    };
    value = wholes(keys.value());
    if (keys.sure()) return;
    low = wholes(keys.low());
    high = wholes(keys.high());
  }

  Ints value;
  // Empty if all are sure.
  Ints low;
  Ints high;
};

int64_t Counted(int64_t index, int64_t length) {
  Require(index >= -length && index < length, "'indices' has ", index,
          ", which is outside an axis of length ", length);
  return index < 0 ? index + length : index;
}

// Adds the pick of a tuple that may have coordinates in doubt.
void AddUnsure(const Indices& indices, const Shape& shape, const Ints& strides, Picks& picks) {
  const int64_t pick = std::ssize(picks.at);
  int64_t at = 0;
  int64_t choices = 1;
  int64_t to_other = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const size_t i = pick * shape.size() + axis;
    const int64_t length = shape[axis];
    const auto [low, high] = std::pair(indices.low[i], indices.high[i]);
    const int64_t inside = std::max(-length, std::min(indices.value[i], length - 1));
    const int64_t index = std::clamp(inside, low, high);
    at += Counted(index, length) * strides[axis];
    if (low == high) continue;
    const bool pair = high - low == 1 && low >= -length && high < length;
    choices += pair ? 1 : 2;
    if (!pair) continue;
    to_other = (Counted(low + high - index, length) - Counted(index, length)) * strides[axis];
  }
  picks.at.push_back(at);
  if (choices == 2) picks.doubts.push_back({pick, at, to_other, 2});
  if (choices > 2) picks.doubts.push_back({pick, 0, 1, ElementCount(shape)});
}

// Draws without replacement, and starts again once all are used.
class Urn {
 public:
  explicit Urn(int64_t size) : items_(size) { std::iota(items_.begin(), items_.end(), 0); }

  void Refill() { used_ = 0; }
  int64_t Draw(Random& random) {
    if (items_.empty()) return 0;
    if (used_ == items_.size()) Refill();
    std::swap(items_[used_], items_[used_ + random.Below(items_.size() - used_)]);
    return items_[used_++];
  }

 private:
  Ints items_;
  size_t used_ = 0;
};

}  // namespace

void Picks::Place(const Ints& bases, int64_t stride) {
  for (size_t i = 0; i < at.size(); ++i) at[i] = bases[i] + at[i] * stride;
  for (Doubt& doubt : doubts) {
    doubt.first = bases[doubt.pick] + doubt.first * stride;
    doubt.stride *= stride;
  }
}

Picks TuplePicks(const Arithmetic& arithmetic, const Estimate& indices, int64_t count,
                 const Shape& shape) {
  const Indices read(arithmetic, indices);
  const Ints strides = Strides(shape);
  Picks picks;
  if (!read.low.empty()) {
    while (std::ssize(picks.at) < count) AddUnsure(read, shape, strides, picks);
    return picks;
  }
  picks.at.resize(count);
  const int64_t* index = read.value.data();
  for (int64_t& at : picks.at) {
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      at += Counted(*index++, shape[axis]) * strides[axis];
    }
  }
  return picks;
}

void CheckElementIndices(const Shape& indices, const Shape& data, int64_t axis) {
  Require(indices.size() == data.size(), "'data' and 'indices' must have one rank");
  for (int64_t other = 0; other < std::ssize(data); ++other) {
    Require(other == axis || indices[other] <= data[other], "'indices' of ", ToString(indices),
            " reach past 'data' of ", ToString(data), " along axis ", other);
  }
}

Picks ElementPicks(const Arithmetic& arithmetic, const Estimate& indices, const Shape& data,
                   int64_t axis) {
  CheckElementIndices(indices.shape(), data, axis);
  Picks picks = TuplePicks(arithmetic, indices, indices.size(), {data[axis]});
  if (indices.size() == 0) return picks;
  const Ints strides = Strides(data);
  // From the last axis on, each step repeats the bases so far.
  Ints bases(indices.size());
  int64_t done = 1;
  for (int64_t k = indices.rank() - 1; k >= 0; --k) {
    const int64_t stride = k == axis ? 0 : strides[k];
    for (int64_t step = 1; step < indices.dim(k); ++step) {
      for (int64_t i = 0; i < done; ++i) bases[step * done + i] = bases[i] + step * stride;
    }
    done *= indices.dim(k);
  }
  picks.Place(bases, strides[axis]);
  return picks;
}

Estimate Gathered(const Arithmetic& arithmetic, const Estimate& x, int64_t axis,
                  const Picks& picks) {
  Estimate y = Taken(x, axis, picks.at);
  if (picks.doubts.empty()) return y;
  Ints other = picks.at;
  Ints open;
  for (const auto& [pick, first, stride, count] : picks.doubts) {
    if (count == 2) {
      other[pick] = picks.at[pick] == first ? first + stride : first;
    } else {
      open.push_back(pick);
    }
  }
  y = Admitting(arithmetic, y, Taken(x, axis, other), kIndexInDoubt);
  return Passed(arithmetic, Opened(arithmetic, y, axis, open, kIndexInDoubt));
}

Tensor DrawTuples(const Shape& indices, const Shape& shape, Repeats repeats, Random& random) {
  const int64_t positions = ElementCount(shape);
  Urn urn(repeats == Repeats::kAvoided ? positions : 0);
  Ints values(ElementCount(indices));
  for (size_t first = 0; first < values.size() && positions > 0; first += shape.size()) {
    int64_t at = repeats == Repeats::kAvoided ? urn.Draw(random) : random.Between(0, positions - 1);
    for (size_t axis = shape.size(); axis-- > 0; at /= shape[axis]) {
      values[first + axis] = at % shape[axis] - (random.Chance(0.5) ? shape[axis] : 0);
    }
  }
  return IndexList(values).value.Reshaped(indices);
}

Tensor DrawDistinctAlong(const Estimate& indices, int64_t axis, int64_t length, bool either_sign,
                         Random& random) {
  const int64_t count = indices.dim(axis);
  const int64_t inner = ElementCount(indices.shape(), axis + 1, indices.rank());
  Urn urn(length);
  Ints values(indices.size());
  for (int64_t line = 0; line * count < indices.size(); ++line) {
    urn.Refill();
    for (int64_t i = 0; i < count; ++i) {
      const int64_t shift = either_sign && random.Chance(0.5) ? length : 0;
      values[(line / inner * count + i) * inner + line % inner] = urn.Draw(random) - shift;
    }
  }
  return FromInts(indices.dtype, indices.shape(), values);
}

}  // namespace oprig::reference
