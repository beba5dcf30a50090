#include "reference/resize/interpolate.h"

#include <algorithm>

#include "core/elements.h"
#include "reference/bounded/summation.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// With three planes before and after a pass, this many outputs stay in the second-level cache.
constexpr int64_t kSliceSize = 8192;

// A slice between two passes. The radius holds the errors of inputs and coordinates, which do not
// depend on the order of the axes. Roundings do, so they are bounded at the end, from `peak`: the
// greatest magnitude among the input cells that an element touches.
struct Planes {
  explicit Planes(int64_t count)
      : size(count), value(NewPlane(size)), radius(NewPlane(size)), peak(NewPlane(size)) {}
  int64_t size;
  Plane value, radius, peak;
};

template <typename T>
T Read(const Plane& plane, int64_t at) {
  T elements;
  std::memcpy(&elements, &plane[at], sizeof elements);
  return elements;
}

// One element, or a vector of neighbours. Weights that add up to 1 before and after they drift by
// d_i move the result y by sum d_i (x_i - y), so smooth data keeps a narrow range.
//
// A NaN with a weight that is surely not 0 makes a NaN. Any other NaN or Inf leaves the element
// open, as it may meet a weight of 0, or itself in a + t (b - a).
template <typename T>
void Blend(const Filter::Position& position, const Planes& from, int64_t first, int64_t stride,
           Planes& to, int64_t index) {
  const double drift = position.drift;
  T value{};
  T radius = T{} + (drift < kInf ? 0 : kInf);
  T peak{};
  T sure_nan{};
  for (const auto& [cell, weight] : position.taps) {
    const int64_t at = first + cell * stride;
    const T x = Read<T>(from.value, at);
    const T r = Read<T>(from.radius, at);
    const T size = Read<T>(from.peak, at);
    value += weight * x;
    radius += (std::abs(weight) + 2 * drift) * r;
    peak = size > peak ? size : peak;
    if (std::abs(weight) > drift) sure_nan = (Magnitude(x) <= kInf) | (r != 0) ? sure_nan : x;
  }
  if (drift > 0) {
    for (const auto& tap : position.taps) {
      radius += drift * Magnitude(Read<T>(from.value, first + tap.cell * stride) - value);
    }
  }
  const auto finite = (Magnitude(value) < kInf) & (radius < kInf);
  value = finite ? value : sure_nan;
  radius = finite ? radius : (sure_nan == 0 ? T{} + kInf : T{});
  std::memcpy(&to.value[index], &value, sizeof value);
  std::memcpy(&to.radius[index], &radius, sizeof radius);
  std::memcpy(&to.peak[index], &peak, sizeof peak);
}

// The planes are matrices of `rows` x `cols`.
Planes Turned(const Planes& from, int64_t rows, int64_t cols) {
  Planes to(from.size);
  for (const auto plane : {&Planes::value, &Planes::radius, &Planes::peak}) {
    const double* __restrict in = (from.*plane).get();
    double* __restrict out = (to.*plane).get();
    for (int64_t col = 0; col < cols; ++col) {
      for (int64_t row = 0; row < rows; ++row) out[col * rows + row] = in[row * cols + col];
    }
  }
  return to;
}

// `inner` elements lie between neighbours on the filter's axis.
Planes Pass(const Planes& from, const Filter& filter, int64_t inner) {
  const int64_t outer = from.size / (filter.input * inner);
  const int64_t outputs = std::ssize(filter.positions);
  // On the last axis, the vectors have to go across the rows.
  if (inner == 1 && outer >= kLanes)
    return Turned(Pass(Turned(from, outer, filter.input), filter, outer), outputs, outer);
  Planes to(outer * outputs * inner);
  int64_t index = 0;
  for (int64_t row = 0; row < outer; ++row) {
    const int64_t first = row * filter.input * inner;
    for (const Filter::Position& position : filter.positions) {
      int64_t i = 0;
      for (; i + kLanes <= inner; i += kLanes)
        Blend<Lanes>(position, from, first + i, inner, to, index + i);
      for (; i < inner; ++i) Blend<double>(position, from, first + i, inner, to, index + i);
      index += inner;
    }
  }
  return to;
}

// What all the passes together may lose to rounding.
struct RoundingError {
  void Add(const Filter& filter) {
    terms *= filter.terms;
    gain *= filter.gain;
    roundings += filter.roundings;
    denominator *= filter.denominator;
  }

  double terms = 1;
  double gain = 1;
  double roundings = 0;
  double denominator = 1;
};

Bounded Rounded(const Arithmetic& arithmetic, const Planes& y, const RoundingError& error,
                bool whole_inputs) {
  const int64_t size = y.size;
  Bounded result{&arithmetic, 1, size, y.value, NewPlane(size)};
  const SumError additions(arithmetic, error.terms);
  const double unit = error.roundings * arithmetic.Unit(arithmetic.compute);
  const double tiny = error.roundings * error.gain * arithmetic.Tiny(arithmetic.compute);
  // Halved, since a difference of two cells may be twice the greater.
  const double overflow_limit = OverflowLimit(arithmetic) / 2;
  const double exact_limit = whole_inputs ? ExactSumLimit(arithmetic) / 2 / error.denominator : 0;
  const double* __restrict value = y.value.get();
  const double* __restrict carried = y.radius.get();
  const double* __restrict peak = y.peak.get();
  double* __restrict radius = result.radius.get();
  int64_t overflowed = 0;
  int64_t opened = 0;
  for (int64_t i = 0; i < size; ++i) {
    const double magnitude = error.gain * peak[i];
    const double own =
        magnitude <= exact_limit ? 0 : unit * magnitude + tiny + additions.Worst(magnitude);
    const bool nan = std::isnan(value[i]);
    const bool overflows = !nan & (magnitude > overflow_limit);
    radius[i] = overflows ? kInf : carried[i] + (nan ? 0 : own);
    overflowed += overflows ? 1 : 0;
    opened += carried[i] == kInf ? 1 : 0;
  }
  if (overflowed > 0) arithmetic.NoteOpen(kOverflow);
  if (opened > 0) arithmetic.NoteOpen(kZeroTimesNan);
  return result;
}

// No rounding is stated, so every integer less than 1 away is right. Nor is saturation, which a
// cubic's overshoot would need.
void AdmitNeighbours(Bounded& y, DType dtype) {
  const double lowest = static_cast<double>(Lowest(dtype)) - 0.5;
  const double highest = static_cast<double>(Highest(dtype)) + 0.5;
  const bool truncated =
      y.arithmetic->Admits("an integer truncated from a float that fell just short");
  bool overflowed = false;
  for (int64_t i = 0; i < y.size(); ++i) {
    const double value = y.value[i];
    const double radius = y.radius[i];
    const bool fits = value - radius > lowest && value + radius < highest;
    overflowed |= !fits;
    // The reference's own error is far below this.
    const bool whole = std::abs(value - std::round(value)) < 0x1p-20;
    if (!truncated && radius < kInf) {
      y.value[i] = whole ? std::round(value) : value;
      y.radius[i] = whole ? 0 : 1;
    } else if (radius > 0 || value != std::floor(value)) {
      y.radius[i] += 1;
    }
    if (!fits) y.radius[i] = kInf;
  }
  if (overflowed) y.arithmetic->NoteOpen("an interpolated integer leaves its type's range");
}

// Whether a weight of 0 on any element gives 0, even on the difference of two.
bool IsTame(const Arithmetic& arithmetic, const Estimate& x) {
  const double limit = OverflowLimit(arithmetic) / 2;
  return std::ranges::all_of(ToDoubles(x.value), [&](double v) { return std::abs(v) <= limit; });
}

}  // namespace

Estimate Interpolated(const Arithmetic& arithmetic, const Estimate& x, const Grid& grid,
                      const Kernel& kernel) {
  const Shape shape = OutputShape(grid);
  // An unchanged axis has weights of 1 and 0 alone. They need a pass only if a 0 can do harm.
  const bool tame = IsTame(arithmetic, x);
  std::vector<std::pair<int64_t, Filter>> passes;
  RoundingError error;
  int64_t first_axis = x.rank();
  for (const int64_t axis : ShrinkingFirst(x.shape(), shape)) {
    if (tame && grid[axis].Unchanged()) continue;
    passes.emplace_back(axis, Filter(arithmetic, grid[axis], kernel));
    if (!grid[axis].Unchanged()) error.Add(passes.back().second);
    first_axis = std::min(first_axis, axis);
  }

  const int64_t images = ElementCount(shape, 0, first_axis);
  const int64_t input_size = x.size() / images;
  const int64_t output_size = ElementCount(shape) / images;
  const int64_t step = CeilDiv(kSliceSize, std::max(input_size, output_size));
  Collector output(x.dtype, shape);
  for (int64_t image = 0; image < images; image += step) {
    const int64_t size = std::min(step, images - image) * input_size;
    const Bounded loaded = Settled(Load(arithmetic, x, image * input_size, 1, size));
    Planes planes(size);
    bool whole = true;
    for (int64_t i = 0; i < size; ++i) {
      const double value = planes.value[i] = loaded.value[i];
      const double radius = planes.radius[i] = loaded.RadiusAt(i);
      planes.peak[i] = IsFinite(value + radius) ? std::abs(value) + radius : 0;
      whole &= value == std::floor(value) && radius == 0;
    }
    Shape current = x.shape();
    for (const auto& [axis, filter] : passes) {
      planes = Pass(planes, filter, ElementCount(current, axis + 1, x.rank()));
      current[axis] = shape[axis];
    }
    Bounded y = Rounded(arithmetic, planes, error, whole);
    if (!IsFloat(x.dtype)) AdmitNeighbours(y, x.dtype);
    output.Put(y, image * output_size);
  }
  Estimate y = std::move(output).Finish();
  // Neighbours share their inputs, so they are not independent.
  y.origin = Origin::kGiven;
  return y;
}

}  // namespace oprig::reference
