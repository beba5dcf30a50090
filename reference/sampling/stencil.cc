#include "reference/sampling/stencil.h"

#include <algorithm>
#include <utility>

#include "reference/bounded/summation.h"

namespace oprig::reference {

// A difference of two cells, as in a + t (b - a), may be twice the greater, and the magnitudes of
// a bicubic's weights add up to less than 2.
Stencil::Stencil(const Arithmetic& arithmetic, Shape image, Interpolation interpolation)
    : arithmetic_(arithmetic),
      image_(std::move(image)),
      blends_(interpolation != Interpolation::kNearest),
      overflow_limit_(blends_ ? OverflowLimit(arithmetic) / 4 : kFloat64Format.max) {}

void Stencil::Add(std::span<const Taps> axes) {
  Sample sample{taps_.size(), 1};
  taps_.push_back({0, 1, 0, 0});
  for (size_t axis = 0; axis < axes.size(); ++axis) Extend(sample, axes[axis], image_[axis]);
  AddRoundings(sample);
  samples_.push_back(sample);
}

void Stencil::Touch(int64_t cell) {
  taps_.push_back({cell, 0, 0, 0});
  ++samples_.back().count;
}

void Stencil::Extend(Sample& sample, const Taps& axis, int64_t length) {
  const std::span<const Tap> so_far = TapsOf(sample);
  scratch_.assign(so_far.begin(), so_far.end());
  taps_.resize(sample.first);
  for (const Tap& a : scratch_) {
    for (const Tap& b : axis.inside()) {
      const double reach = std::abs(b.weight) + b.drift;
      taps_.push_back({a.cell * length + b.cell, a.weight * b.weight,
                       a.drift * reach + std::abs(a.weight) * b.drift,
                       a.error * (reach + b.error) + (std::abs(a.weight) + a.drift) * b.error});
    }
  }
  sample.count = taps_.size() - sample.first;
  sample.padded |= axis.padded();
  sample.unknown |= axis.unknown();
}

// A term is multiplied once for each axis, and goes through an addition for each other term, or
// two for each axis in a + t (b - a). With weights of 1 and 0 alone, a device rounds nothing. But
// where it may pick either of two cells, the radius is their difference in float64, which must not
// lose the smaller: that difference, the sum over the taps and the range's end are each rounded.
void Stencil::AddRoundings(Sample& sample) {
  const std::span<Tap> taps = std::span(taps_).subspan(sample.first);
  const auto terms = static_cast<double>(taps.size());
  if (std::ranges::all_of(taps, [](const Tap& tap) { return tap.error == 0; })) {
    for (Tap& tap : taps) tap.error = 2 * (terms + 2) * kFloat64Format.unit * tap.drift;
    return;
  }
  const auto rank = static_cast<double>(image_.size());
  const double unit = rank * arithmetic_.Unit(arithmetic_.compute) +
                      std::max(terms, 2 * rank) * arithmetic_.Unit(arithmetic_.accumulate);
  for (Tap& tap : taps) tap.error += unit * (std::abs(tap.weight) + tap.drift);
  sample.tiny = SumError(arithmetic_, terms * (rank + 1)).Worst(0.0);
}

std::span<const Tap> Stencil::TapsOf(const Sample& sample) const {
  return {taps_.data() + sample.first, sample.count};
}

// Weights that add up to 1 before and after they drift by d_i move the result by
// sum d_i (x_i - c) for any c. The result itself keeps the range narrow on smooth data; next to
// padding, 0 makes the padding's own term vanish.
inline Stencil::Reading Stencil::Blend(const Sample& sample, const double* value,
                                       const double* radius) const {
  const std::span<const Tap> taps = TapsOf(sample);
  Reading y{0, sample.tiny};
  double peak = 0;
  for (const Tap& tap : taps) {
    y.value += tap.weight * value[tap.cell];
    peak = std::max(peak, std::abs(value[tap.cell]));
  }
  const double centre = sample.padded ? 0 : y.value;
  for (const Tap& tap : taps) {
    const double x = value[tap.cell];
    y.radius += tap.drift * std::abs(x - centre) + tap.error * std::abs(x);
    if (radius != nullptr)
      y.radius += (std::abs(tap.weight) + tap.drift + tap.error) * radius[tap.cell];
  }
  const bool regular = y.radius < kInf && peak <= overflow_limit_ && !sample.unknown;
  return regular ? y : Irregular(sample, value, radius);
}

// A NaN with a weight that is surely not 0 makes a NaN. Any other NaN or Inf leaves a blend open,
// as it may meet a weight of 0, or itself in a + t (b - a).
Stencil::Reading Stencil::Irregular(const Sample& sample, const double* value,
                                    const double* radius) const {
  if (sample.unknown) {
    arithmetic_.NoteOpen("a sampling coordinate is not finite, or is lost to rounding");
    return {0, kInf};
  }
  bool finite = true;
  for (const Tap& tap : TapsOf(sample)) {
    const Reading x{value[tap.cell], radius != nullptr ? radius[tap.cell] : 0};
    const bool sure = std::abs(tap.weight) > tap.drift + tap.error;
    if (sure && (!blends_ || (std::isnan(x.value) && x.radius == 0))) return x;
    finite &= IsFinite(x.value);
  }
  arithmetic_.NoteOpen(finite ? kOverflow : kZeroTimesNan);
  return {0, kInf};
}

Bounded Stencil::Read(const Bounded& images) const {
  const int64_t count = std::ssize(samples_);
  Bounded y{&arithmetic_, images.rows, count, NewPlane(images.rows * count),
            NewPlane(images.rows * count)};
  bool exact = true;
  for (int64_t row = 0; row < images.rows; ++row) {
    const double* value = images.value.get() + row * images.cols;
    const double* radius = images.radius ? images.radius.get() + row * images.cols : nullptr;
    for (int64_t i = 0; i < count; ++i) {
      const Reading reading = Blend(samples_[i], value, radius);
      y.value[row * count + i] = reading.value;
      y.radius[row * count + i] = reading.radius;
      exact &= reading.radius == 0;
    }
  }
  if (exact) y.radius = nullptr;
  return y;
}

}  // namespace oprig::reference
