// Runs a graph on the reference.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/graph.h"
#include "core/numerics.h"
#include "reference/definition/domain.h"
#include "reference/estimate.h"
#include "reference/random.h"

namespace oprig::reference {

struct Evaluation {
  std::vector<Estimate> outputs;
  // Why nothing is settled, not even the shapes; empty if they are.
  std::string open;
  // Why single elements are open.
  std::set<std::string_view> open_reasons;
  // For each output that is quantised, the real values from which it was rounded.
  std::vector<std::optional<Estimate>> reals;
  // How the ranges came about, if the numerics are `traced`.
  std::set<std::string> rules;
};

// `inputs` has one estimate for each of the graph's. Fills in what follows from them: the nodes'
// versions and resolved attributes, and the types and shapes of intermediates and outputs.
// Throws InvalidInput if a rule of an op is broken, and Unsupported for what the reference lacks.
// Unsettled, a kind of Unsupported, is for an open case that has no answer to go on with.
Evaluation Evaluate(Graph& graph, std::span<const Estimate> inputs, const Numerics& numerics);

// The same a node at a time, for a caller that makes up inputs and scales as they are reached.
class Evaluator {
 public:
  // Completes the `quant` of a result, given its real values.
  using Calibrate = std::function<void(Value&, const Estimate& real)>;

  // An input needs its data once a node that reads it runs.
  Evaluator(Graph& graph, std::span<const Estimate> inputs, const Numerics& numerics);

  // These ask about the next node, and need data only for its parameters.
  Domain DomainOf(size_t position) const;
  // Data for an input that no domain describes.
  std::optional<Tensor> DataOf(size_t position, Random random) const;
  // How many outputs the parameters call for, where the op's output is variadic; else 0.
  size_t VariadicOutputCount() const;

  void RunNext(const Calibrate& calibrate = nullptr);
  // Runs the nodes that are left.
  Evaluation Finish() &&;

 private:
  struct Slot {
    Value* value = nullptr;
    // Null until it is made.
    const Estimate* estimate = nullptr;
    // What a node gave, until its last use.
    std::optional<Estimate> result;
    int64_t uses_left = 0;
    std::optional<Estimate> real;
    // Whether its values came about with no rounding, whatever range a device is allowed.
    bool unrounded = true;
  };
  class Bound;

  const Slot& Find(const std::string& name) const;
  // Whether an input of the next node is a weight or a factor that may be folded into the other.
  bool IsFolded(size_t position) const;
  void Store(const std::string& name, const Estimate& result, const Arithmetic& arithmetic,
             const Calibrate& calibrate);

  Graph& graph_;
  Numerics numerics_;
  std::map<std::string_view, Slot> slots_;
  // The nodes whose factors may be in the weights of an earlier one.
  std::set<const Node*> folded_;
  size_t next_ = 0;
  Evaluation evaluation_;
};

}  // namespace oprig::reference
