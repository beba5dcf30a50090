#include "reference/sampling/taps.h"

#include <algorithm>

#include "reference/resize/filter.h"

namespace oprig::reference {
namespace {

// The cubic's coefficient is that of PyTorch, to which the specification refers, and of its tests.
constexpr Kernel kCubic = {.cubic = true, .a = -0.75};
// No kernel reaches this far.
constexpr double kOutOfReach = 3;

double Last(const SampledAxis& axis) { return static_cast<double>(axis.length - 1); }

double Reflected(const SampledAxis& axis, double at) {
  const double span = Last(axis) + 2 * axis.margin;
  if (span == 0) return 0;
  const double phase = std::fmod(std::abs(at + axis.margin), 2 * span);
  return std::min(phase, 2 * span - phase) - axis.margin;
}

// What surely lies more than `reach` outside the end cells lands exactly there.
Coordinate Clamped(const SampledAxis& axis, Coordinate x, double reach) {
  const double at = std::clamp(x.at, -reach, Last(axis) + reach);
  return {at, std::max(x.error - std::abs(x.at - at), 0.0)};
}

int64_t CellOf(const SampledAxis& axis, int64_t index) {
  if (index >= 0 && index < axis.length) return index;
  if (axis.beyond == Beyond::kZeros) return -1;
  if (axis.beyond == Beyond::kBorder) return index < 0 ? 0 : axis.length - 1;
  return static_cast<int64_t>(Reflected(axis, static_cast<double>(index)));
}

// A tie goes to the even cell.
Taps Nearest(const SampledAxis& axis, Coordinate x) {
  const int64_t first = std::llrint(x.at - x.error);
  const int64_t last = std::llrint(x.at + x.error);
  const int64_t nearest = std::llrint(x.at);
  Taps taps;
  for (int64_t index = first; index <= last; ++index) {
    taps.Add({CellOf(axis, index), index == nearest ? 1.0 : 0.0, first < last ? 1.0 : 0.0, 0});
  }
  return taps;
}

// The coordinate is first held within `overhang` of the end cells.
Taps Weighted(const SampledAxis& axis, Coordinate given, double overhang, double unit) {
  const Coordinate x = Clamped(axis, given, overhang);
  if (x.error > 1) return Taps::Unknown();
  if (axis.interpolation == Interpolation::kNearest) return Nearest(axis, x);
  const Kernel kernel = axis.interpolation == Interpolation::kCubic ? kCubic : Kernel{};
  const double reach = (kernel.cubic ? 2 : 1) + x.error;
  const double drift = GreatestSlope(kernel) * x.error;
  // On a cell's centre the weights are 1 and 0, whatever the arithmetic. Being moved onto one does
  // not count, since a device may move each tap instead.
  const bool centred = given.error == 0 && given.at == std::floor(given.at);
  const double error = centred ? 0 : WeightRoundings(kernel) * unit;
  Taps taps;
  const auto last = static_cast<int64_t>(std::floor(x.at + reach));
  for (auto index = static_cast<int64_t>(std::ceil(x.at - reach)); index <= last; ++index) {
    const double distance = std::abs(static_cast<double>(index) - x.at);
    taps.Add({CellOf(axis, index), Weight(kernel, distance), drift, error});
  }
  return taps;
}

bool MayBeOutside(const SampledAxis& axis, Coordinate x) {
  return x.at - x.error < -axis.margin || x.at + x.error > Last(axis) + axis.margin;
}

// The text moves a location outside onto the border. Variant: PyTorch moves only each of the
// cubic's taps, which differs up to one cell out.
Taps AtBorder(const SampledAxis& axis, Coordinate x, double unit) {
  if (axis.interpolation != Interpolation::kCubic) return Weighted(axis, x, 0, unit);
  Taps by_tap = Weighted(axis, x, kOutOfReach, unit);
  if (!MayBeOutside(axis, x)) return by_tap;
  Taps moved = Weighted(axis, x, 0, unit);
  moved.Admit(by_tap);
  return moved;
}

// Reflecting takes four steps of at most |x| + length: the distance from the border, the multiple
// of the span in it, the remainder, and the way back. That also leaves in doubt a tie outside,
// which may be rounded before it is reflected or after.
Taps Reflecting(const SampledAxis& axis, Coordinate x, double unit) {
  if (x.error > 0 || MayBeOutside(axis, x)) {
    x = {Reflected(axis, x.at), x.error + 4 * unit * (std::abs(x.at) + Last(axis) + 1)};
  }
  return Weighted(axis, x, axis.interpolation == Interpolation::kLinear ? 0 : kOutOfReach, unit);
}

}  // namespace

Taps Taps::Unknown() {
  Taps taps;
  taps.unknown_ = true;
  return taps;
}

Taps Taps::Outside() {
  Taps taps;
  taps.padded_ = true;
  return taps;
}

Tap& Taps::Find(int64_t cell) {
  for (size_t i = 0; i < size_; ++i) {
    if (taps_[i].cell == cell) return taps_[i];
  }
  return taps_.at(size_++) = {cell, 0, 0, 0};
}

void Taps::Add(const Tap& tap) {
  padded_ |= tap.cell < 0;
  if (tap.cell < 0) return;
  Tap& sum = Find(tap.cell);
  sum.weight += tap.weight;
  sum.drift += tap.drift;
  sum.error += tap.error;
}

void Taps::Admit(const Taps& other) {
  Taps theirs = other;
  for (const Tap& tap : other.inside()) Find(tap.cell);
  for (Tap& tap : std::span(taps_.data(), size_)) {
    const Tap& rival = theirs.Find(tap.cell);
    tap.drift = std::max(tap.drift, std::abs(tap.weight - rival.weight) + rival.drift);
    tap.error = std::max(tap.error, rival.error);
  }
  padded_ |= other.padded_;
  unknown_ |= other.unknown_;
}

Taps TapsAt(const Arithmetic& arithmetic, const SampledAxis& axis, Coordinate x) {
  if (!IsFinite(x.at) || !IsFinite(x.error)) return Taps::Unknown();
  const double unit = arithmetic.Unit(arithmetic.compute);
  if (axis.beyond == Beyond::kBorder) return AtBorder(axis, x, unit);
  if (axis.beyond == Beyond::kReflection) return Reflecting(axis, x, unit);
  return Weighted(axis, x, kOutOfReach, unit);
}

}  // namespace oprig::reference
