// The parts of an explanation, as lines of text.
#pragma once

#include <string>

#include "harness/judge/picture.h"
#include "harness/judge/question.h"

namespace oprig {

// For these two, `actual` has the estimate's type and shape.

struct WorstElements {
  // The index of the very worst.
  int64_t index = 0;
  std::string table;
};
WorstElements ShowWorst(const std::string& name, const reference::Estimate& expected,
                        const Tensor& actual);

// The share of wrong elements along each axis, and over the last two.
std::string ShowMap(const reference::Estimate& expected, const Tensor& actual);

// How the range of one element of output `position` comes about.
std::string ShowDerivation(const Question& question, size_t position, int64_t index);

}  // namespace oprig
