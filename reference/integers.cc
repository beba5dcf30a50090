#include "reference/integers.h"

#include <algorithm>
#include <utility>

#include "core/elements.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

constexpr int64_t kSliceSize = 1024;

}  // namespace

Whole Sum(Wholes terms, DType dtype) {
  WholeSum sum(dtype);
  for (const Whole& term : terms) sum.Add(term);
  return sum.Total();
}

std::vector<Whole> LoadWholes(const Estimate& x, int64_t first, int64_t count) {
  std::vector<WideInt> values(count);
  if (x.value.dtype() == x.dtype) {
    ReadElements(x.value, first, values);
  } else {
    std::transform(x.value.data<double>() + first, x.value.data<double>() + first + count,
                   values.begin(),
                   [](double v) { return std::abs(v) <= 0x1p64 ? static_cast<WideInt>(v) : 0; });
  }
  const Whole zero(0, x.dtype);
  std::vector<Whole> wholes(count);
  for (int64_t i = 0; i < count; ++i) {
    wholes[i] = zero.With(values[i], !x.radius || x.radius->data<double>()[first + i] == 0);
  }
  return wholes;
}

Estimate CollectWholes(const Arithmetic& arithmetic, DType dtype, Shape shape,
                       const std::function<Whole(int64_t)>& element) {
  Estimate result = Exactly(Tensor(dtype, std::move(shape)));
  std::vector<WideInt> values;
  for (int64_t first = 0; first < result.size(); first += kSliceSize) {
    values.resize(std::min(kSliceSize, result.size() - first));
    for (int64_t i = 0; i < std::ssize(values); ++i) {
      const Whole whole = element(first + i);
      values[i] = whole.value();
      if (whole.defined()) continue;
      if (!result.radius) {
        arithmetic.NoteOpen("an integer overflows, or the result is undefined");
        result.radius.emplace(DType::kFloat64, result.shape());
        std::ranges::fill(result.radius->mutable_bytes(), std::byte{0});
      }
      result.radius->mutable_data<double>()[first + i] = kInf;
    }
    WriteElements(values, first, result.value);
  }
  return result;
}

Estimate MapWholes(const Arithmetic& arithmetic, const std::vector<Estimate>& inputs, DType dtype,
                   const std::function<Whole(Wholes)>& formula) {
  Shape shape;
  for (const Estimate& input : inputs) shape = BroadcastShape(shape, input.shape());
  std::vector<Estimate> full = inputs;
  for (Estimate& input : full) input = Broadcast(input, shape);
  std::vector<std::vector<Whole>> slices(inputs.size());
  std::vector<Whole> operands(inputs.size());
  return CollectWholes(arithmetic, dtype, shape, [&](int64_t index) {
    for (size_t k = 0; k < full.size(); ++k) {
      if (index % kSliceSize == 0) {
        slices[k] = LoadWholes(full[k], index, std::min(kSliceSize, full[k].size() - index));
      }
      operands[k] = slices[k][index % kSliceSize];
    }
    return formula(operands);
  });
}

Estimate ReduceWholes(const Arithmetic& arithmetic, const Estimate& x, const Ints& axes,
                      DType dtype, const std::function<Whole(Wholes)>& formula) {
  const Estimate rows = Transposed(x, AxesLast(x.rank(), axes));
  Shape shape = x.shape();
  int64_t length = 1;
  for (const int64_t axis : axes) length *= std::exchange(shape[axis], 1);
  return CollectWholes(arithmetic, dtype, shape, [&](int64_t row) {
    return formula(LoadWholes(rows, row * length, length));
  });
}

}  // namespace oprig::reference
