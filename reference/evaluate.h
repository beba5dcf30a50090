// Runs a graph on the reference.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/graph.h"
#include "core/numerics.h"
#include "reference/definition/domain.h"
#include "reference/estimate.h"

namespace oprig::reference {

struct Evaluation {
  std::vector<Estimate> outputs;
  // Why nothing is settled, not even the shapes; empty if they are.
  std::string open;
  // Why single elements are open.
  std::set<std::string_view> open_reasons;
};

// `inputs` has one estimate for each of the graph's. Fills in what follows from them: the nodes'
// versions and resolved attributes, and the types and shapes of intermediates and outputs.
// Throws InvalidInput if a rule of an op is broken, and Unsupported for what the reference lacks.
Evaluation Evaluate(Graph& graph, std::span<const Estimate> inputs, const Numerics& numerics);

// The domain of each input of the graph. `inputs` needs data only for parameters.
std::vector<Domain> DomainsOf(const Graph& graph, std::span<const Estimate> inputs);

// How many outputs the parameters call for, where an op's output is variadic; else 0.
size_t VariadicOutputCount(const Graph& graph, std::span<const Estimate> inputs);

}  // namespace oprig::reference
