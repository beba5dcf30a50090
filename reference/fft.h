// The discrete Fourier transform in float64, in O(n log n) for every length.
#pragma once

#include <complex>
#include <memory>
#include <vector>

namespace oprig::reference {

using Signal = std::vector<std::complex<double>>;

class Fft {
 public:
  explicit Fft(size_t length);
  ~Fft();

  // y[k] = sum x[j] exp(-2 pi i j k / length). Both have that length.
  void Forward(const Signal& x, Signal& y);

 private:
  struct Engine;

  std::unique_ptr<Engine> engine_;
  // Bluestein's chirp, the spectrum of his filter, and room to work. Empty for a smooth length.
  Signal chirp_, filter_, padded_, spectrum_;
};

}  // namespace oprig::reference
