#include "reference/indexing/masks.h"

#include <algorithm>

#include "reference/indexing/keys.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

Tensor Cleared(DType dtype, const Shape& shape) {
  Tensor tensor(dtype, shape);
  std::ranges::fill(tensor.mutable_bytes(), std::byte{0});
  return tensor;
}

}  // namespace

Estimate Chosen(const Arithmetic& arithmetic, const Estimate& condition, const Estimate& chosen,
                const Estimate& otherwise) {
  const Shape shape =
      BroadcastShape(BroadcastShape(condition.shape(), chosen.shape()), otherwise.shape());
  const auto select = [&, x = Broadcast(chosen, shape),
                       y = Broadcast(otherwise, shape)](const Tensor& mask) {
    return Selected(Broadcast(Exactly(mask), shape).value, x, y);
  };
  if (condition.exact()) return select(condition.value);
  const Keys keys(arithmetic, condition);
  Tensor likely(DType::kBool, condition.shape());
  Tensor other(DType::kBool, condition.shape());
  for (int64_t i = 0; i < condition.size(); ++i) {
    const bool holds = keys.Number(keys.value()[i]) != 0;
    const bool sure = keys.low()[i] == keys.high()[i];
    likely.mutable_data<bool>()[i] = holds;
    other.mutable_data<bool>()[i] = holds == sure;
  }
  if (keys.sure()) return select(likely);
  return Passed(arithmetic, Admitting(arithmetic, select(likely), select(other),
                                      "a condition in doubt may or may not pick a NaN or Inf"));
}

Estimate Diagonals(int64_t rows, int64_t cols, int64_t first, int64_t last) {
  Tensor mask = Cleared(DType::kBool, {rows, cols});
  first = std::clamp(first, -rows, cols);
  last = std::clamp(last, -rows, cols);
  for (int64_t row = 0; row < rows && cols > 0; ++row) {
    const int64_t begin = std::clamp<int64_t>(row + first, 0, cols);
    const int64_t end = std::clamp(row + last + 1, begin, cols);
    std::fill_n(mask.mutable_data<bool>() + row * cols + begin, end - begin, true);
  }
  return Exactly(mask);
}

Estimate Hot(const Arithmetic& arithmetic, const Estimate& indices, int64_t axis, int64_t depth) {
  Shape shape = indices.shape();
  shape.insert(shape.begin() + axis, depth);
  Estimate mask = Exactly(Cleared(DType::kBool, shape));
  if (mask.size() == 0) return mask;
  const int64_t inner = ElementCount(indices.shape(), axis, indices.rank());
  const Keys keys(arithmetic, indices);
  const auto length = static_cast<double>(depth);
  // One step outside the range stands for all that are.
  const auto whole = [&](double x) {
    return static_cast<int64_t>(std::max(-length - 1, std::min(length, x)));
  };
  for (int64_t i = 0; i < indices.size(); ++i) {
    const int64_t line = i / inner * depth * inner + i % inner;
    const auto place = [&](int64_t index) { return line + (index + depth) % depth * inner; };
    const int64_t index = whole(keys.Number(keys.value()[i]));
    if (index >= -depth && index < depth) mask.value.mutable_data<bool>()[place(index)] = true;
    const double low = keys.Number(keys.low()[i]);
    const double high = keys.Number(keys.high()[i]);
    const bool defined = !IsFloat(indices.dtype) || (low >= -0x1p63 && high < 0x1p63);
    if (defined && whole(low) == whole(high)) continue;
    if (!mask.radius) mask.radius = Cleared(DType::kFloat64, shape);
    const int64_t last = defined ? std::min(whole(high), depth - 1) : depth - 1;
    for (int64_t k = defined ? std::max(whole(low), -depth) : 0; k <= last; ++k) {
      mask.radius->mutable_data<double>()[place(k)] = 1;
    }
  }
  return mask;
}

Ints NonZeroPositions(Call& call, const Estimate& x) {
  const Keys keys(call.arithmetic(), x);
  const int64_t zero = Keys(call.arithmetic(), Exactly(Cleared(x.value.dtype(), {}))).value()[0];
  Ints positions;
  bool doubt = false;
  for (int64_t i = 0; i < x.size(); ++i) {
    if (keys.value()[i] != zero) positions.push_back(i);
    const auto [low, high] = std::pair(keys.low()[i], keys.high()[i]);
    doubt |= low < high && low <= zero && zero <= high;
  }
  if (doubt) call.LeaveOpen("rounding may change which elements are 0");
  return positions;
}

Estimate CoordinateColumns(const Ints& positions, const Shape& shape) {
  Tensor columns(DType::kInt64, {std::ssize(shape), std::ssize(positions)});
  const Ints strides = Strides(shape);
  auto* to = columns.mutable_data<int64_t>();
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    // Sizes fit 32 bits, where division is faster.
    const auto stride = static_cast<uint32_t>(strides[axis]);
    const auto length = static_cast<uint32_t>(shape[axis]);
    for (const int64_t at : positions) *to++ = static_cast<uint32_t>(at) / stride % length;
  }
  return Exactly(columns);
}

}  // namespace oprig::reference
