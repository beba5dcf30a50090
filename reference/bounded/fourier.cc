#include "reference/bounded/fourier.h"

#include <algorithm>
#include <bit>
#include <numbers>

#include "reference/bounded/summation.h"

namespace oprig::reference {
namespace {

struct Norms {
  // At least the sum of magnitudes, and the root of the sum of squares, which is the RMS of the
  // spectrum.
  double one = 0;
  double two = 0;
};

Norms NormsOf(const Signal& signal) {
  Norms norms;
  for (const auto& x : signal) norms.one += std::abs(x.real()) + std::abs(x.imag());
  if (norms.one == 0) return norms;
  // Scaled, so that the squares stay in float64's range.
  for (const auto& x : signal) {
    const auto share = x / norms.one;
    norms.two += share.real() * share.real() + share.imag() * share.imag();
  }
  norms.two = norms.one * std::sqrt(norms.two);
  return norms;
}

// The error of one bin before any scaling: the worse of a fast transform and the direct sum.
class BinError {
 public:
  BinError(const Arithmetic& arithmetic, int64_t length, Origin origin)
      : length_(static_cast<double>(length)),
        // Bluestein's is the longest: three transforms of under 4n, three products and a scale.
        stages_(3 * std::log2(4 * length_) + 4),
        unit_(
            std::max({arithmetic.Unit(arithmetic.compute), arithmetic.Unit(arithmetic.accumulate),
                      arithmetic.Unit(arithmetic.declared.operands.value_or(arithmetic.compute))})),
        sum_(arithmetic, 2 * length_),
        drawn_(origin == Origin::kZeroMean),
        unreduced_(arithmetic.Admits("angles that are not reduced to one turn")) {}

  double Of(const Norms& x, double bin) const {
    return std::max(Fast(x), Direct(x, bin)) + (unreduced_ ? Unreduced(x, bin) : 0) +
           4 * stages_ * sum_.Worst(0.0);
  }

 private:
  // A stage is off by at most 16u of the norm: 4 sqrt(2) u for a butterfly's complex product and
  // sum, and 3 pi u for a twiddle whose angle has three roundings. Stages keep the norm but for
  // a common factor, and the spectrum's, sqrt(n) |x|, may lie in one bin. Drawn data spreads the
  // errors evenly and independently, with a deviation below 3u for a stage, which Bluestein's
  // filter may double; seven deviations are admitted.
  double Fast(const Norms& x) const {
    const double roundings =
        drawn_ ? 7 * 2 * 3 * std::sqrt(stages_) : 16 * stages_ * std::sqrt(length_);
    return roundings * unit_ * x.two;
  }

  // The errors of the twiddles are within those of one stage.
  double Direct(const Norms& x, double bin) const {
    return drawn_ ? sum_.Likely(bin, x.two) : sum_.Worst(x.one);
  }

  // Variant: the angle 2 pi j k / n, or a chirp's pi j² / n, is not reduced to one turn before its
  // three roundings, so it is off by up to 6 pi n u. On drawn data that is over seven deviations of
  // the sum, and the last chirp turns the bin by half as much. As it grows with n, it is admitted
  // only up to 1% of the spectrum's RMS.
  double Unreduced(const Norms& x, double bin) const {
    const double angle = 6 * std::numbers::pi * length_ * unit_;
    return std::min(angle * (drawn_ ? x.two + bin / 2 : x.one), x.two / 100);
  }

  double length_;
  double stages_;
  double unit_;
  SumError sum_;
  bool drawn_;
  bool unreduced_;
};

// How far above the sum of magnitudes an intermediate result may lie. The split of a real transform
// may double it. Where the length is no power of two, Bluestein's inverse transform of under 4n
// may be scaled only afterwards.
double Headroom(int64_t length) {
  return std::has_single_bit(static_cast<uint64_t>(length)) ? 2 : 8 * static_cast<double>(length);
}

}  // namespace

Fourier::Fourier(const FourierKind& kind)
    : kind_(kind), fft_(kind.length), signal_(kind.length), spectrum_(kind.length) {}

// The inverse is the conjugate of the transform of the conjugate.
double Fourier::ReadRow(const Bounded& x, int64_t row) {
  const bool mirrored = kind_.onesided && kind_.inverse;
  std::ranges::fill(signal_, 0);
  double carried = 0;
  for (int64_t j = 0; j < x.cols / kind_.parts; ++j) {
    const int64_t at = row * x.cols + j * kind_.parts;
    const std::complex element(x.value[at], kind_.parts == 2 ? x.value[at + 1] : 0.0);
    signal_[j] = kind_.inverse ? std::conj(element) : element;
    if (mirrored && j > 0) signal_[kind_.length - j] = element;
    for (int64_t part = 0; part < kind_.parts; ++part) carried += x.RadiusAt(at + part);
  }
  return mirrored ? 2 * carried : carried;
}

// Algorithms differ in which bins a NaN or an Inf reaches, so it opens its row.
Bounded Fourier::Transform(const Bounded& rows) {
  const Bounded x = Settled(rows);
  const Arithmetic& arithmetic = *x.arithmetic;
  const int64_t parts = kind_.OutputParts();
  const int64_t cols = kind_.OutputLength() * parts;
  const double scale = kind_.inverse ? 1 / static_cast<double>(kind_.length) : 1;
  const BinError error(arithmetic, kind_.length, x.origin);
  const double tiny = arithmetic.Tiny(arithmetic.compute);
  Bounded y{&arithmetic, x.rows, cols, NewPlane(x.rows * cols), NewPlane(x.rows * cols)};
  for (int64_t row = 0; row < x.rows; ++row) {
    double* value = y.value.get() + row * cols;
    double* radius = y.radius.get() + row * cols;
    const double carried = ReadRow(x, row);
    Norms norms = NormsOf(signal_);
    norms = {norms.one + carried, norms.two + carried};
    if (!(Headroom(kind_.length) * norms.one <= OverflowLimit(arithmetic))) {
      arithmetic.NoteOpen("a Fourier transform meets NaN or Inf, or overflows");
      std::fill_n(value, cols, 0.0);
      std::fill_n(radius, cols, kInf);
      continue;
    }
    fft_.Forward(signal_, spectrum_);
    for (int64_t k = 0; k < kind_.OutputLength(); ++k) {
      const std::complex bin = kind_.inverse ? std::conj(spectrum_[k]) : spectrum_[k];
      const double own = error.Of(norms, std::abs(bin.real()) + std::abs(bin.imag()));
      value[k * parts] = scale * bin.real();
      if (parts == 2) value[k * parts + 1] = scale * bin.imag();
      std::fill_n(radius + k * parts, parts, scale * (carried + own) + tiny);
    }
  }
  return y;
}

}  // namespace oprig::reference
