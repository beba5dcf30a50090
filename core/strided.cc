#include "core/strided.h"

#include <cstring>

namespace oprig {
namespace {

// Drops axes of length 1 and joins those that are adjacent in memory, so that rows are long.
View Simplify(const View& view) {
  View simple{.offset = view.offset};
  for (size_t i = 0; i < view.shape.size(); ++i) {
    if (view.shape[i] == 1) continue;
    if (!simple.shape.empty() && simple.strides.back() == view.strides[i] * view.shape[i]) {
      simple.shape.back() *= view.shape[i];
      simple.strides.back() = view.strides[i];
    } else {
      simple.shape.push_back(view.shape[i]);
      simple.strides.push_back(view.strides[i]);
    }
  }
  if (simple.shape.empty()) return {{1}, {1}, view.offset};
  return simple;
}

template <typename Word>
void CopyRow(const Word* from, int64_t step, int64_t length, Word* to) {
  if (step == 1) {
    std::memcpy(to, from, length * sizeof(Word));
  } else {
    for (int64_t i = 0; i < length; ++i) std::memcpy(to + i, from + i * step, sizeof(Word));
  }
}

// The last two axes go in tiles, so that a transpose uses all of each cache line that it fetches.
template <typename Word>
void CopyRows(const Tensor& from, View view, Tensor& to) {
  const auto pop = [&] {
    if (view.shape.empty()) return std::pair<int64_t, int64_t>(1, 0);
    const std::pair last(view.shape.back(), view.strides[view.shape.size() - 1]);
    view.shape.pop_back();
    return last;
  };
  const auto [cols, col_step] = pop();
  const auto [rows, row_step] = pop();
  constexpr int64_t kTile = 64;
  const int64_t width = std::abs(col_step) > std::abs(row_step) && row_step != 0 ? kTile : cols;
  Word* out = to.mutable_data<Word>();
  Ints index(view.shape.size());
  do {
    const Word* matrix = from.data<Word>() + view.offset;
    for (size_t axis = 0; axis < index.size(); ++axis) matrix += index[axis] * view.strides[axis];
    for (int64_t top = 0; top < rows; top += kTile) {
      for (int64_t left = 0; left < cols; left += width) {
        for (int64_t row = top; row < std::min(rows, top + kTile); ++row) {
          CopyRow(matrix + row * row_step + left * col_step, col_step, std::min(width, cols - left),
                  out + row * cols + left);
        }
      }
    }
    out += rows * cols;
  } while (Advance(index, view.shape));
}

}  // namespace

View PermutedView(const Shape& from, const Ints& order) {
  const Ints strides = Strides(from);
  View view;
  for (const int64_t axis : order) {
    view.shape.push_back(from.at(axis));
    view.strides.push_back(strides.at(axis));
  }
  return view;
}

View BroadcastView(const Shape& from, const Shape& to) {
  const Shape padded = PadRank(from, to.size());
  View view{to, Strides(padded)};
  for (size_t i = 0; i < to.size(); ++i) {
    if (padded[i] == 1) view.strides[i] = 0;
  }
  return view;
}

void CopyView(const Tensor& from, const View& view, Tensor& to) {
  if (to.size() == 0) return;
  switch (ByteSize(from.dtype())) {
    case 1:
      return CopyRows<uint8_t>(from, Simplify(view), to);
    case 2:
      return CopyRows<uint16_t>(from, Simplify(view), to);
    case 4:
      return CopyRows<uint32_t>(from, Simplify(view), to);
    default:
      return CopyRows<uint64_t>(from, Simplify(view), to);
  }
}

Tensor Materialise(const Tensor& from, const View& view) {
  if (ElementCount(view.shape) > 0 && Simplify(view).strides == Ints{1}) {
    return from.Part(view.offset, view.shape);
  }
  Tensor to(from.dtype(), view.shape);
  CopyView(from, view, to);
  return to;
}

}  // namespace oprig
