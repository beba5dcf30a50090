// Trying other readings of a case on the reference, to see whether the device computes one of them.
#pragma once

#include <functional>
#include <vector>

#include "harness/judge/figures.h"
#include "harness/judge/question.h"

namespace oprig {

// A copy of the question, to be changed.
struct Reading {
  Graph graph;
  std::vector<reference::Estimate> inputs;
  Numerics numerics;

  size_t InputIndex(const std::string& name) const;
};

struct Hypothesis {
  Finding finding;
  // May throw InvalidInput, if it makes no sense here.
  std::function<void(Reading&)> change;
};

using Hypotheses = std::vector<Hypothesis>;

// Each in the order in which they are likely. Their texts go on from "matches if".
Hypotheses OfAttributes(const Question& question);
Hypotheses OfQuantisation(const Graph& graph);
Hypotheses OfInputs(const Question& question);
Hypotheses OfOps(const Graph& graph);

// The figures of output `position` under that reading, if it is valid, sharp, and has no fault.
std::optional<Figures> Try(const Question& question, size_t position, const Tensor& actual,
                           const std::function<void(Reading&)>& change);

// The first of all the hypotheses that `actual` matches, without more open elements than `open`.
// Large cases get fewer tries.
Findings FindReading(const Question& question, size_t position, const Tensor& actual, int64_t open);

}  // namespace oprig
