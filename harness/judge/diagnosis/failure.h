// An output that is wrong, with all that a diagnosis may draw on.
#pragma once

#include <vector>

#include "harness/judge/diagnosis/budget.h"
#include "harness/judge/figures.h"
#include "harness/judge/question.h"

namespace oprig {

// `actual` has the type and shape of `expected`.
struct Failure {
  const Question& question;
  // Among the graph's outputs.
  size_t position;
  const reference::Estimate& expected;
  // If it is quantised, the values from which it was rounded.
  const std::optional<reference::Estimate>& real;
  const Tensor& actual;
  const Figures& figures;
  mutable Budget budget = {};

  const Value& output() const { return question.graph.outputs[position]; }
};

// The same element by element.
struct Errors {
  explicit Errors(const Failure& failure);

  // Whether `x` would be right at `index`.
  bool Fits(int64_t index, double x) const {
    return (x >= low[index] && x <= high[index]) || IsOpen(index) ||
           (std::isnan(x) && std::isnan(value[index]));
  }
  bool IsOpen(int64_t index) const { return low[index] == -kInf && high[index] == kInf; }
  int64_t size() const { return std::ssize(got); }

  Shape shape;
  std::vector<double> got, value, low, high;
  // The indices of the wrong ones, in order.
  Ints wrong;
};

// The widest vector or tile that leaves the same tail of `length` as one of `width` does.
int64_t WidestTile(int64_t length, int64_t width);

bool HasOnlyFiniteInputs(const Question& question);

// Each of these says nothing rather than guess.

// Where the wrong elements lie, if they are not all over.
Findings FindPlace(const Errors& errors, const std::string& name);
// What they hold instead.
Findings FindValues(const Failure& failure, const Errors& errors);
// Whether the right values are in the wrong places.
Findings FindMoves(const Errors& errors);
// Whether an integer kernel saturated sums of two products in 16 bits.
Findings FindPairSaturation(const Failure& failure);
// Whether it flushes subnormals, or lacks NaN or Inf.
Findings FindSpecialValues(const Failure& failure, const Errors& errors);
// Whether it rounds to quantised steps otherwise than it declares, or by another multiplier. If
// a factor or an offset has been seen, the errors are `leaning`, and no rounding is offered.
Findings FindRequantisation(const Failure& failure, const Errors& errors, bool leaning);
// For steps that look truncated.
Findings FindTruncatedSteps(const Failure& failure);
// Whether its results or inputs are numbers of a narrower format.
Findings FindNarrowing(const Failure& failure, const Errors& errors);
// Whether it rounds toward zero: on the store, or else in its arithmetic.
Findings FindTruncation(const Failure& failure, bool on_store);
// For errors with no pattern: whether they have the size of those of other arithmetic.
Findings FindPrecision(const Failure& failure, const Errors& errors);

}  // namespace oprig
