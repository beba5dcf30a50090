// A model at given sizes: its nodes in order, with the type and shape of every tensor.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>

#include "core/graph.h"

namespace oprig {

struct Step;

// A tensor of the model.
struct Edge {
  std::string name;
  DType dtype = DType::kFloat32;
  Shape shape;
  // If not empty, why the two above are not known.
  std::string unknown;
  // Whether its values follow from weights and shapes alone.
  bool constant = false;
  // Whether ValueOf can give them.
  bool computable = false;
  // Null for a weight or an input.
  const Step* source = nullptr;
  std::vector<const Step*> readers;
  bool leaves_model = false;

  // ValueOf fills in the first, by the second or by running the source.
  mutable std::optional<Tensor> value;
  std::function<Tensor()> load;
};

// A node of the model, in a version that the reference has.
struct Step {
  size_t index = 0;
  std::string name;
  // Its tensors are known by position; their names tell only which are left out.
  Node node;
  int opset = 0;
  // Null for one that is left out.
  std::vector<Edge*> inputs;
  std::vector<Edge*> outputs;
  // If not empty, why it can be no case.
  std::string skipped;
  // Whether it is worked out before the model runs, as arithmetic on shapes and weights is.
  bool folded = false;

  bool Is(std::initializer_list<std::string_view> ops) const {
    return node.domain.empty() && std::ranges::find(ops, node.op) != ops.end();
  }
  const Edge* Input(size_t position) const {
    return position < inputs.size() ? inputs[position] : nullptr;
  }
  // Once the signature has been checked.
  template <typename T>
  T Attr(std::string_view attribute, const T& fallback) const {
    const auto found = node.attrs.find(attribute);
    return found == node.attrs.end() ? fallback : std::get<T>(found->second);
  }
  // "the node 'conv1' (Conv)".
  std::string Title() const { return Cat("the node '", name, "' (", node.op, ")"); }
};

// Its parts point at one another.
struct Trace {
  std::deque<Edge> edges;
  std::deque<Step> steps;
};

// As a double, since a weight may have more elements than a Tensor.
double SizeOf(const Shape& shape);

// Runs the step's node on the reference, and rounds each result to its type. Both lists are by
// position, with anything for a tensor that is left out.
std::vector<Tensor> RunStep(const Step& step, const std::vector<Tensor>& inputs);

// Loads or computes what it takes, once. Throws InvalidInput and Unsupported, which name the node.
const Tensor& ValueOf(const Edge& edge);

// Text that is the same for equal values.
std::string Fingerprint(const Tensor& tensor);
// The same for the op, its version, attributes and the ports in use.
std::string Fingerprint(const Step& step);

}  // namespace oprig
