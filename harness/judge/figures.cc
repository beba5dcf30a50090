#include "harness/judge/figures.h"

#include "core/float_format.h"

namespace oprig {
namespace {

std::optional<double> IfFinite(double x) {
  return std::isfinite(x) ? std::optional(x) : std::nullopt;
}

}  // namespace

void Power::Merge(const Power& other) {
  count += other.count;
  signal += other.signal;
  noise += other.noise;
  cross += other.cross;
}

std::optional<double> Power::snr_db() const { return IfFinite(10 * std::log10(signal / noise)); }

std::optional<double> Power::cosine() const {
  const std::optional<double> cosine =
      IfFinite((signal + cross) / std::sqrt(signal) / std::sqrt(signal + 2 * cross + noise));
  return cosine ? std::optional(std::clamp(*cosine, -1.0, 1.0)) : cosine;
}

void Figures::Merge(const Figures& other) {
  elements += other.elements;
  wrong += other.wrong;
  open += other.open;
  // A quotient may overflow, and reports hold only finite numbers.
  const auto raise = [](double& figure, double to) {
    figure = std::max(figure, std::min(to, kFloat64Format.max));
  };
  raise(max_abs, other.max_abs);
  raise(max_rel, other.max_rel);
  raise(max_ulp, other.max_ulp);
  raise(bound_used, other.bound_used);
  power.Merge(other.power);
  against_float.Merge(other.against_float);
  subnormal_signal += other.subnormal_signal;
  if (other.type_bits) type_bits = std::min(type_bits.value_or(kInf), *other.type_bits);
}

// Rounding to p fraction bits has a relative RMS error of 2^-p sqrt(3 / (96 ln 2)), where the
// logarithms of the values are evenly spread.
std::optional<double> Figures::bits() const {
  constexpr double kRoundingBits = 2.2356;
  if (!type_bits || power.noise == 0) return type_bits;
  const std::optional<double> bits =
      IfFinite(std::log2((power.signal + subnormal_signal) / power.noise) / 2 - kRoundingBits);
  return bits ? std::optional(std::clamp(*bits, 0.0, *type_bits)) : bits;
}

}  // namespace oprig
