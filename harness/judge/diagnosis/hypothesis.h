// Trying other readings of a case on the reference, to see whether the device computes one of them.
#pragma once

#include <functional>
#include <vector>

#include "harness/judge/diagnosis/failure.h"

namespace oprig {

// A copy of the question, to be changed.
struct Reading {
  Graph graph;
  std::vector<reference::Estimate> inputs;
  Numerics numerics;

  size_t InputIndex(const std::string& name) const;
  // Element i becomes `change(i, its value)`, where a quantised value counts from its zero point.
  void Rewrite(size_t input, const std::function<double(int64_t, double)>& change);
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
Hypotheses OfFormulas(const Graph& graph);
Hypotheses OfOps(const Graph& graph);
// That an input is ignored or taken for another; is laid out otherwise; or is only read in part.
Hypotheses OfInputs(const Question& question);
Hypotheses OfLayouts(const Question& question);
Hypotheses OfParts(const Question& question);
// That an input is all 0, for each in turn.
Hypotheses OfBlanks(const Question& question);

// Output `position` under that reading, if the budget covers it, and it is valid and has the type
// and shape of `actual`.
std::optional<reference::Estimate> Reread(const Question& question, size_t position,
                                          const Tensor& actual, Budget& budget,
                                          const std::function<void(Reading&)>& change);
std::optional<reference::Estimate> Reread(const Failure& failure,
                                          const std::function<void(Reading&)>& change);

// Inf for an open element.
double RadiusAt(const reference::Estimate& y, int64_t index);

// The figures of `actual` against `y`, if that is sharp and shows no fault.
std::optional<Figures> Match(const std::optional<reference::Estimate>& y, const Tensor& actual);

// Whether a reading matches by moving the values to the device's, and not just by widening or
// opening their ranges; and by more than chance would.
bool Explains(const Failure& failure, const Errors& errors,
              const std::function<void(Reading&)>& change);

// Which readings are worth a try; each has those before it too. Many of the later ones blank or
// move part of the output, and so add nothing where that has been seen.
enum class Readings : uint8_t { kOfSettings, kOfWholeInputs, kAll };

// The first hypothesis that `holds`, which is to spend from `budget`. Large cases get fewer tries.
Findings FindReading(const Question& question, Readings readings, const Budget& budget,
                     const std::function<bool(const Hypothesis&)>& holds);

}  // namespace oprig
