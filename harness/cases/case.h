// One case: a graph, and where its data comes from.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/graph.h"

namespace oprig {

struct Distribution {
  enum class Kind : uint8_t { kUniform, kNormal };
  Kind kind = Kind::kUniform;
  // The least and the greatest value, or the mean and the deviation.
  double first = 0;
  double second = 0;

  bool IsConstant() const { return kind == Kind::kUniform && !(first < second); }
};

// An input with neither values nor a distribution is drawn by the probes.
struct InputSource {
  bool constant = false;
  std::optional<Tensor> values;
  std::optional<Distribution> data;
};

// What a case says of an output. All of it is checked against the reference.
struct OutputClaim {
  std::optional<DType> dtype;
  std::optional<Shape> shape;
  // Makes the stored output, given the inferred one for what a literal leaves unsaid.
  std::function<Tensor(const Value&)> expected;
};

// In the order of the graph's inputs and outputs.
struct DataSet {
  // Set where a case has several.
  std::string name;
  std::vector<InputSource> inputs;
  std::vector<OutputClaim> outputs;
};

struct Case {
  std::string id;
  // Outputs have their names alone, and so do inputs that have values.
  Graph graph;
  std::vector<DataSet> data_sets;
};

}  // namespace oprig
