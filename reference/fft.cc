#include "reference/fft.h"

#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <bit>
#include <numbers>

namespace oprig::reference {
namespace {

// Eigen takes n p steps for a prime factor p. Bluestein's two transforms of up to 4n take more than
// that for small ones.
bool IsSmooth(size_t length) {
  for (size_t factor = 2; factor < 32; ++factor) {
    while (length % factor == 0) length /= factor;
  }
  return length == 1;
}

}  // namespace

struct Fft::Engine : Eigen::FFT<double> {};

// With 2jk = j² + k² - (k - j)², the transform is a convolution between two chirps.
Fft::Fft(size_t length) : engine_(std::make_unique<Engine>()) {
  if (length == 0 || IsSmooth(length)) return;
  padded_.resize(std::bit_ceil(2 * length));
  for (size_t j = 0; j < length; ++j) {
    const double half_turns =
        static_cast<double>(j * j % (2 * length)) / static_cast<double>(length);
    chirp_.push_back(std::polar(1.0, -std::numbers::pi * half_turns));
    padded_[j] = padded_[(padded_.size() - j) % padded_.size()] = std::conj(chirp_[j]);
  }
  engine_->fwd(filter_, padded_);
}

Fft::~Fft() = default;

void Fft::Forward(const Signal& x, Signal& y) {
  if (x.size() <= 1) {
    y = x;
  } else if (chirp_.empty()) {
    engine_->fwd(y, x);
  } else {
    std::ranges::fill(padded_, 0);
    std::ranges::transform(x, chirp_, padded_.begin(), std::multiplies());
    engine_->fwd(spectrum_, padded_);
    std::ranges::transform(spectrum_, filter_, spectrum_.begin(), std::multiplies());
    engine_->inv(padded_, spectrum_);
    std::ranges::transform(chirp_, padded_, y.begin(), std::multiplies());
  }
}

}  // namespace oprig::reference
