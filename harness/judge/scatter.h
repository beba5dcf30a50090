// Tests on all of an output's errors together. They see a fault that leaves each element in range.
#pragma once

#include <optional>

#include "harness/judge/block.h"
#include "harness/judge/question.h"

namespace oprig {

// Of z, each error over the RMS that it is allowed.
struct ErrorMoments {
  double count = 0;
  double sum = 0;
  // With the signs of the values, so that a factor shows.
  double outward = 0;
  double squares = 0;
  // The allowance for either sum.
  double common = 0;

  void Merge(const ErrorMoments& other);
};

// Whether the reference knows how the errors scatter. Only then are there moments to add.
bool HasScatter(const reference::Estimate& expected);
void AddMoments(const Block& block, const reference::Estimate& expected, ErrorMoments& all);

// Nothing unless the errors' RMS or their bias is above the reference's allowance for it, and above
// what chance adds once in 10^10 outputs.
std::optional<Finding> CheckScatter(const reference::Estimate& expected, const ErrorMoments& z);

}  // namespace oprig
