// Resize's geometry: the output's shape, and where in the input each of its positions lies.
#pragma once

#include <array>
#include <vector>

#include "reference/definition/call.h"

namespace oprig::reference {

enum class Transform : uint8_t {
  kHalfPixel,
  kSymmetric,
  kPytorch,
  kAlignCorners,
  kAsymmetric,
  kTfNearest,
  kCrop,
};

// The usual ways to evaluate x / scale, where scale = to / from. The last rounds the scale, and
// then only the coordinate, as C does once the formula's 0.5 is written as a double.
enum class Form : uint8_t { kOverScale, kTimesReciprocal, kTimesRatio, kProductFirst, kPromoted };
inline constexpr std::array kForms = {Form::kOverScale, Form::kTimesReciprocal, Form::kTimesRatio,
                                      Form::kProductFirst, Form::kPromoted};

struct GridAxis {
  Transform transform;
  int64_t input;
  int64_t output;
  // The scale is to / from. They are kept apart so that a tie is exact.
  double to = 1;
  double from = 1;
  // The output's length as align_corners and tf_crop_and_resize see it.
  double length = 0;
  // The region of interest.
  double start = 0;
  double end = 1;

  // The coordinate in the input of position `x` of the output.
  double Coordinate(int64_t x) const;
  // The same as a device finds it, rounding each step to `format`.
  double Coordinate(int64_t x, Form form, const FloatFormat& format) const;
  // Whether every form gives every coordinate without error in `format`.
  bool ExactIn(const FloatFormat& format) const;
  // Otherwise, how far off one may be, in units of one rounding.
  double CoordinateError(int64_t x) const;
  // Whether each position lies on the input's cell of the same number.
  bool Unchanged() const;
};

using Grid = std::vector<GridAxis>;

// One grid for each reading of the specification, the usual one first. They have one shape.
// Resolves `scales`, `sizes` and `roi` for every axis.
std::vector<Grid> ReadGrids(Call& call);

Shape OutputShape(const Grid& grid);

}  // namespace oprig::reference
