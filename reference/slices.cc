#include "reference/slices.h"

#include <algorithm>

#include "reference/bounded/elementwise.h"
#include "reference/fast_elements.h"

namespace oprig::reference {
namespace {

// A formula keeps about a dozen planes alive, and at this size they fit the second-level cache.
constexpr int64_t kSliceSize = 4096;

Plane ReadPlane(const Tensor& tensor, int64_t first, int64_t size) {
  Plane plane = NewPlane(size);
  ReadFast(tensor, first, {plane.get(), static_cast<size_t>(size)});
  return plane;
}

Bounded OpenUndeclared(Bounded x) {
  const Numerics& declared = x.arithmetic->declared;
  if (!declared.nan)
    x = OpenWhere(
        x, x, [](double v) { return std::isnan(v); }, kNotDeclared);
  if (!declared.inf)
    x = OpenWhere(
        x, x, [](double v) { return std::isinf(v); }, kNotDeclared);
  return x;
}

// Lets what may be a subnormal of `format` be zero.
Bounded Flushed(const Bounded& x, const FloatFormat& format) {
  Bounded flushed = x;
  flushed.radius = NewPlane(x.size());
  for (int64_t i = 0; i < x.size(); ++i) {
    const double size = std::abs(x.value[i]);
    const double radius = x.RadiusAt(i);
    flushed.radius[i] = size - radius < format.min_normal ? std::max(radius, size) : radius;
  }
  return flushed;
}

Bounded OffByUlps(const Bounded& x, const FloatFormat& format, double ulps) {
  Bounded off = x;
  off.radius = NewPlane(x.size());
  off.scatter = {};
  for (int64_t i = 0; i < x.size(); ++i) {
    const double farthest = std::abs(x.value[i]) + x.RadiusAt(i);
    off.radius[i] = x.RadiusAt(i) + (farthest < kInf ? ulps * format.Ulp(farthest) : 0);
  }
  return off;
}

// All that happens to a result before its rounding to nearest in `format`, which ReadRanges does.
Bounded Stored(Bounded x, const FloatFormat& format) {
  const Arithmetic& arithmetic = *x.arithmetic;
  const Numerics& declared = arithmetic.declared;
  const FloatFormat& compute = arithmetic.compute;
  // Where compute and store are one rounding to nearest, the first is not counted.
  const bool one_rounding = compute == format && arithmetic.Unit(compute) == format.unit;
  if (x.unrounded && !one_rounding) {
    const bool narrower = compute.max < format.max || declared.rounding == Rounding::kTruncate;
    x = RoundedTo(x, compute, arithmetic.Unit(compute),
                  narrower ? Overflow::kOpens : Overflow::kIgnored);
  }
  if (declared.store == Rounding::kTruncate || !declared.inf) {
    const double unit = declared.store == Rounding::kTruncate ? format.unit : 0;
    x = RoundedTo(x, format, unit, Overflow::kOpens);
  }
  if (declared.store_ulps > 0) x = OffByUlps(x, format, declared.store_ulps);
  if (declared.flush_subnormals) x = Flushed(x, format);
  // These errors can fill the radius that they add, and are common in a format of little range.
  const bool flushes_often =
      declared.flush_subnormals && format.min_normal > kFloat32Format.min_normal;
  if (declared.store == Rounding::kTruncate || flushes_often) x.scatter = {};
  return OpenUndeclared(x);
}

// An input as a matrix whose dimensions are either the full ones or 1.
Estimate AsMatrix(const Estimate& x, const Shape& full, int64_t axis) {
  const int64_t rank = std::ssize(full);
  Shape shape = PadRank(x.shape(), full.size());
  if (ElementCount(shape, 0, axis) != 1) std::copy_n(full.begin(), axis, shape.begin());
  if (ElementCount(shape, axis, rank) != 1) {
    std::copy(full.begin() + axis, full.end(), shape.begin() + axis);
  }
  return Reshaped(Broadcast(x, shape),
                  {ElementCount(shape, 0, axis), ElementCount(shape, axis, rank)});
}

// The first axis from which every input is either whole or a single element, so that none has to be
// written out along its rows; 0 if such rows would be too short to pay.
int64_t RowAxis(const std::vector<Estimate>& inputs, const Shape& shape) {
  const int64_t rank = std::ssize(shape);
  for (int64_t axis = 0; axis < rank; ++axis) {
    const int64_t cols = ElementCount(shape, axis, rank);
    if (cols < kSliceSize / 8) break;
    const auto fits = [&](const Estimate& x) {
      const int64_t own = ElementCount(PadRank(x.shape(), rank), axis, rank);
      return own == 1 || own == cols;
    };
    if (std::ranges::all_of(inputs, fits)) return axis;
  }
  return 0;
}

}  // namespace

Bounded Load(const Arithmetic& arithmetic, const Estimate& x, int64_t first, int64_t rows,
             int64_t cols) {
  Bounded loaded{&arithmetic, rows, cols, ReadPlane(x.value, first, rows * cols)};
  loaded.origin = x.origin;
  loaded.terms = x.terms;
  if (x.radius) loaded.radius = ReadPlane(*x.radius, first, rows * cols);
  if (!IsFloat(x.dtype)) {
    loaded.unrounded = true;
    return loaded;
  }
  const FloatFormat& format = FormatOf(x.dtype);
  // What an earlier node gave was stored, unless the device fused the two.
  if (x.value.dtype() != x.dtype) loaded = RoundedTo(loaded, format, format.unit, Overflow::kOpens);
  if (arithmetic.declared.flush_subnormals) loaded = Flushed(loaded, format);
  loaded.unrounded = !arithmetic.compute.Holds(format);
  return OpenUndeclared(loaded);
}

Collector::Collector(DType dtype, Shape shape)
    : estimate_{dtype, Tensor(DType::kFloat64, std::move(shape)), std::nullopt, Origin::kDrawn} {}

void Collector::Put(const Bounded& slice, int64_t first, int64_t row_stride) {
  const DType dtype = estimate_.dtype;
  const Bounded x = IsFloat(dtype) ? Stored(slice, FormatOf(dtype)) : Settled(slice);
  estimate_.origin = std::min(estimate_.origin, x.origin);
  estimate_.terms = slice.terms;
  if (!started_ || x.scatter.share > estimate_.scatter.share) estimate_.scatter = x.scatter;
  if (x.radius && !estimate_.radius) {
    estimate_.radius.emplace(DType::kFloat64, estimate_.shape());
    if (started_) std::ranges::fill(estimate_.radius->mutable_bytes(), std::byte{0});
  }
  started_ = true;
  const auto copy = [&](const Plane& from, Tensor& to) {
    const bool dense = row_stride == x.cols;
    const int64_t length = dense ? x.size() : x.cols;
    for (int64_t row = 0; row < (dense ? 1 : x.rows); ++row) {
      double* out = to.mutable_data<double>() + first + row * row_stride;
      from ? std::copy_n(from.get() + row * x.cols, length, out) : std::fill_n(out, length, 0.0);
    }
  };
  copy(x.value, estimate_.value);
  if (estimate_.radius) copy(x.radius, *estimate_.radius);
}

Estimate Map(const Arithmetic& arithmetic, const std::vector<Estimate>& inputs, DType dtype,
             const std::function<Bounded(Slices)>& formula) {
  Shape shape;
  for (const Estimate& input : inputs) shape = BroadcastShape(shape, input.shape());
  Collector output(dtype, shape);
  const int64_t size = ElementCount(shape);
  if (size == 0) return std::move(output).Finish();
  const int64_t axis = RowAxis(inputs, shape);
  const int64_t cols = ElementCount(shape, axis, std::ssize(shape));
  std::vector<Estimate> matrices(inputs.size());
  std::ranges::transform(inputs, matrices.begin(),
                         [&](const Estimate& input) { return AsMatrix(input, shape, axis); });
  std::vector<Bounded> slices(inputs.size());
  for (int64_t first = 0, count = 0; first < size; first += count) {
    const int64_t col = first % cols;
    count = std::min(kSliceSize, cols - col);
    std::ranges::transform(matrices, slices.begin(), [&](const Estimate& m) {
      const int64_t row = m.dim(0) == 1 ? 0 : first / cols;
      return m.dim(1) == 1 ? Load(arithmetic, m, row, 1, 1)
                           : Load(arithmetic, m, row * cols + col, 1, count);
    });
    output.Put(Expanded(formula(slices), 1, count), first);
  }
  return std::move(output).Finish();
}

std::vector<Estimate> MapRows(const Arithmetic& arithmetic, const std::vector<Estimate>& inputs,
                              int64_t axis, const std::vector<RowOutput>& outputs,
                              const std::function<std::vector<Bounded>(Slices)>& formula) {
  const Shape& shape = inputs.front().shape();
  Shape reduced = shape;
  std::fill(reduced.begin() + axis, reduced.end(), 1);
  std::vector<Collector> collectors;
  collectors.reserve(outputs.size());
  for (const RowOutput& output : outputs) {
    collectors.emplace_back(output.dtype, output.reduced ? reduced : shape);
  }
  std::vector<Estimate> matrices(inputs.size());
  std::ranges::transform(inputs, matrices.begin(),
                         [&](const Estimate& input) { return AsMatrix(input, shape, axis); });

  const int64_t rows = matrices.front().dim(0);
  const int64_t cols = matrices.front().dim(1);
  const int64_t step = CeilDiv(kSliceSize, std::max<int64_t>(cols, 1));
  std::vector<Bounded> slices(inputs.size());
  for (int64_t row = 0; row < rows; row += step) {
    const int64_t count = std::min(step, rows - row);
    std::ranges::transform(matrices, slices.begin(), [&](const Estimate& m) {
      return m.dim(0) == 1 ? Load(arithmetic, m, 0, 1, m.dim(1))
                           : Load(arithmetic, m, row * m.dim(1), count, m.dim(1));
    });
    const std::vector<Bounded> results = formula(slices);
    for (size_t i = 0; i < outputs.size(); ++i) {
      const int64_t width = outputs[i].reduced ? 1 : cols;
      collectors[i].Put(Expanded(results.at(i), count, width), row * width);
    }
  }
  std::vector<Estimate> estimates(outputs.size());
  std::ranges::transform(collectors, estimates.begin(),
                         [](Collector& collector) { return std::move(collector).Finish(); });
  return estimates;
}

Ints AxesLast(int64_t rank, const Ints& axes) {
  Ints order;
  for (int64_t axis = 0; axis < rank; ++axis) order.push_back(axis);
  std::ranges::stable_partition(order, [&](int64_t a) { return std::ranges::count(axes, a) == 0; });
  return order;
}

Ints Inverse(const Ints& order) {
  Ints inverse(order.size());
  for (int64_t i = 0; i < std::ssize(order); ++i) inverse[order[i]] = i;
  return inverse;
}

Estimate MapAlong(const Arithmetic& arithmetic, const Estimate& x, const Ints& axes,
                  RowOutput output, const std::function<Bounded(const Bounded&)>& formula) {
  const Ints order = AxesLast(x.rank(), axes);
  const std::vector<Estimate> results =
      MapRows(arithmetic, {Transposed(x, order)}, x.rank() - std::ssize(axes), {output},
              [&](Slices in) { return std::vector{formula(in[0])}; });
  return Transposed(results.front(), Inverse(order));
}

}  // namespace oprig::reference
