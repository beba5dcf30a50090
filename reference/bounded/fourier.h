// The Fourier transform of each row of a bounded matrix, by whatever algorithm a device has.
#pragma once

#include "reference/bounded/bounded.h"
#include "reference/fft.h"

namespace oprig::reference {

struct FourierKind {
  int64_t length;
  // The numbers in an element of the input: 1 if it is real, and 2 if it is complex.
  int64_t parts;
  bool inverse = false;
  // The spectrum, be it output or input, is the first half of a real signal's.
  bool onesided = false;

  int64_t Half() const { return length / 2 + 1; }
  int64_t InputLength() const { return onesided && inverse ? Half() : length; }
  int64_t OutputLength() const { return onesided && !inverse ? Half() : length; }
  int64_t OutputParts() const { return onesided && inverse ? 1 : 2; }
};

class Fourier {
 public:
  explicit Fourier(const FourierKind& kind);

  // A row has up to InputLength() elements, and zeros after them.
  Bounded Transform(const Bounded& rows);

 private:
  // Fills `signal_`, and returns the total of its radii.
  double ReadRow(const Bounded& x, int64_t row);

  FourierKind kind_;
  Fft fft_;
  Signal signal_;
  Signal spectrum_;
};

}  // namespace oprig::reference
