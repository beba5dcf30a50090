// Says in a few lines what is wrong with an output.
#pragma once

#include <string>
#include <vector>

#include "core/graph.h"
#include "reference/estimate.h"

namespace oprig {

// What a device was given, and what it should have made of it.
struct Question {
  const Graph& graph;
  std::span<const reference::Estimate> inputs;
  // What integer outputs held before the run.
  uint8_t poison;
};

// For output `position` of the graph, which has the right type and shape and some wrong element.
std::vector<std::string> Diagnose(const Question& question, size_t position,
                                  const reference::Estimate& expected, const Tensor& actual);

}  // namespace oprig
