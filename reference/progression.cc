#include "reference/progression.h"

#include <algorithm>

#include "core/elements.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

constexpr int64_t kSliceSize = 2048;

template <typename Number>
int64_t CheckedCount(Number count) {
  Require(count <= static_cast<Number>(kMaxElements), "the range is above the limit of ",
          kMaxElements, " elements");
  return count > 0 ? static_cast<int64_t>(count) : 0;
}

Estimate OfIntegers(Call& call, DType dtype) {
  const WideInt start = call.IntList("start")[0];
  const WideInt span = call.IntList("limit")[0] - start;
  const WideInt delta = call.IntList("delta")[0];
  Require(delta != 0, "'delta' cannot be 0");
  if (span < Lowest(dtype) || span > Highest(dtype)) call.LeaveOpen("limit - start overflows");
  const int64_t count = CheckedCount((span + delta - (delta > 0 ? 1 : -1)) / delta);
  Tensor y(dtype, {count});
  std::vector<WideInt> slice;
  for (int64_t first = 0; first < count; first += kSliceSize) {
    slice.resize(std::min(kSliceSize, count - first));
    for (int64_t i = 0; i < std::ssize(slice); ++i) slice[i] = start + (first + i) * delta;
    WriteElements(slice, first, y);
  }
  return Exactly(y);
}

// The value of a scalar, and the ends of what an earlier node may have given for it.
struct Scalar {
  Scalar(const Call& call, std::string_view name) {
    ReadRanges(call.Input(name), 0, {{&value, 1}, {&low, 1}, {&high, 1}});
    Require(IsFinite(value), "'", name, "' must be finite");
    value = std::clamp(value, low, high);
  }
  double radius() const { return std::max(value - low, high - value); }

  double value = 0;
  double low = 0;
  double high = 0;
};

// The formula names no precision: the difference and the quotient may each be rounded to the
// tensor's type or not. The length is monotonic in each scalar, so the corners decide.
int64_t FloatCount(Call& call, const Scalar& start, const Scalar& limit, const Scalar& delta) {
  const FloatFormat& format = FormatOf(call.Input("start").dtype);
  const int64_t count =
      CheckedCount(std::ceil(format.Round(format.Round(limit.value - start.value) / delta.value)));
  for (const double span : {limit.low - start.high, limit.high - start.low}) {
    for (const double step : {delta.low, delta.high}) {
      const double rounded = format.Round(span) / step;
      for (const double quotient : {span / step, rounded, format.Round(rounded)}) {
        if (std::max(std::ceil(quotient), 0.0) == static_cast<double>(count)) continue;
        call.LeaveOpen("the number of elements depends on how (limit - start) / delta is rounded");
      }
    }
  }
  return count;
}

// The text has start + i * delta, with two roundings. The function body adds delta i times, and
// each sum is rounded at its own magnitude. While the format holds every product and sum, neither
// has an error.
Estimate OfFloats(Call& call, DType dtype) {
  const Scalar start(call, "start");
  const Scalar delta(call, "delta");
  Require(delta.value != 0, "'delta' cannot be 0");
  const int64_t count = FloatCount(call, start, Scalar(call, "limit"), delta);
  const Arithmetic& arithmetic = call.arithmetic();
  const FloatFormat& format = arithmetic.compute;
  const double unit = arithmetic.Unit(format);
  const double tiny = arithmetic.Tiny(format);
  const auto rounding = [&](double x, bool known) {
    const bool flushed = x != 0 && std::abs(x) < tiny;
    return known && format.Round(x) == x && !flushed ? 0 : unit * std::abs(x) + tiny;
  };
  const double step_error = delta.radius() + rounding(delta.value, true);
  double added = start.radius() + rounding(start.value, true);
  Collector y(dtype, {count});
  for (int64_t first = 0; first < count; first += kSliceSize) {
    const int64_t size = std::min(kSliceSize, count - first);
    Bounded slice{&arithmetic, 1, size, NewPlane(size), NewPlane(size)};
    for (int64_t i = 0; i < size; ++i) {
      const auto steps = static_cast<double>(first + i);
      const double product = steps * delta.value;
      const double value = start.value + product;
      // Whether float64 itself holds them.
      const bool known = std::fma(steps, delta.value, -product) == 0 &&
                         value - start.value == product && value - product == start.value;
      const double carried = added + step_error;
      if (steps > 0) added = carried + unit * carried + rounding(value, known && carried == 0);
      const bool overflows = std::max(std::abs(product), std::abs(value)) > format.max;
      if (overflows) arithmetic.NoteOpen(kOverflow);
      slice.value[i] = value;
      slice.radius[i] = overflows ? kInf : added + rounding(product, known);
    }
    if (std::count(slice.radius.get(), slice.radius.get() + size, 0.0) == size) slice.radius = {};
    y.Put(slice, first);
  }
  return std::move(y).Finish();
}

}  // namespace

Estimate Progression(Call& call) {
  for (const std::string_view name : {"start", "limit", "delta"}) {
    Require(call.Input(name).size() == 1, "'", name, "' must be a scalar");
  }
  const DType dtype = call.Input("start").dtype;
  return IsFloat(dtype) ? OfFloats(call, dtype) : OfIntegers(call, dtype);
}

}  // namespace oprig::reference
