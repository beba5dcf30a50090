// The sizes of a device's errors.
#pragma once

#include <cstdint>
#include <optional>

namespace oprig {

// Sums over the elements that are judged, and finite on both sides.
struct Power {
  double count = 0;
  // Of the squares of the reference's values, of the errors, and of their products.
  double signal = 0;
  double noise = 0;
  double cross = 0;

  void Merge(const Power& other);
  // These are absent where they would not be finite, as with no error at all.
  std::optional<double> snr_db() const;
  std::optional<double> cosine() const;
};

struct Figures {
  int64_t elements = 0;
  int64_t wrong = 0;
  int64_t open = 0;
  // The largest errors, over elements where both sides are finite. Relative errors are of nonzero
  // values, and ulps are of the output's type; for integers, an ulp is 1.
  double max_abs = 0;
  double max_rel = 0;
  double max_ulp = 0;
  // The largest error as a share of the radius plus the half ulp of the store.
  double bound_used = 0;
  // For a quantised output, of its real values.
  Power power;
  // For a quantised output, against the op's result before it was rounded to steps.
  Power against_float;
  // The fraction bits of the output's type, if that is a float.
  std::optional<double> type_bits;
  // What `power.signal` gains if subnormal values count as the least normal one, whose spacing they
  // have.
  double subnormal_signal = 0;

  void Merge(const Figures& other);
  // The fraction bits of a float format whose rounding would give this much noise, up to the
  // type's.
  std::optional<double> bits() const;
};

}  // namespace oprig
