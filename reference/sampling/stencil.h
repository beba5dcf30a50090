// Samples of an image at fractional coordinates: found once, then read from every channel.
#pragma once

#include <vector>

#include "core/shape.h"
#include "reference/sampling/taps.h"

namespace oprig::reference {

class Stencil {
 public:
  Stencil(const Arithmetic& arithmetic, Shape image, Interpolation interpolation);

  // Appends the sample that has these taps along each axis of the image.
  void Add(std::span<const Taps> axes);
  // Lets the last sample touch one more cell, with a weight of 0.
  void Touch(int64_t cell);

  // Each row of `images`, which is settled, gives a row of samples.
  Bounded Read(const Bounded& images) const;

 private:
  struct Sample {
    // In `taps_`.
    size_t first;
    size_t count;
    // The absolute error near zero.
    double tiny = 0;
    bool padded = false;
    bool unknown = false;
  };
  struct Reading {
    double value;
    double radius;
  };

  void Extend(Sample& sample, const Taps& axis, int64_t length);
  void AddRoundings(Sample& sample);
  std::span<const Tap> TapsOf(const Sample& sample) const;
  // `radius` is null for an exact image.
  Reading Blend(const Sample& sample, const double* value, const double* radius) const;
  Reading Irregular(const Sample& sample, const double* value, const double* radius) const;

  const Arithmetic& arithmetic_;
  Shape image_;
  bool blends_;
  double overflow_limit_;
  std::vector<Tap> taps_;
  std::vector<Tap> scratch_;
  std::vector<Sample> samples_;
};

}  // namespace oprig::reference
