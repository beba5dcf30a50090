// Runs one op on the reference, for tests.
#pragma once

#include <string>
#include <vector>

#include "core/elements.h"
#include "harness/cases/trial.h"
#include "harness/judge/comparison.h"
#include "reference/evaluate.h"

namespace oprig {

inline reference::Estimate Given(const std::vector<double>& values, Shape shape = {},
                                 DType dtype = DType::kFloat32) {
  if (shape.empty()) shape = {std::ssize(values)};
  return reference::Exactly(FromDoubles(dtype, shape, values));
}

inline reference::Estimate Drawn(const Shape& shape, const reference::Domain& domain, uint64_t seed,
                                 Probe probe = Probe::kRandom) {
  return Generate({"x", DType::kFloat32, shape}, domain, probe, reference::Random({seed, 0}));
}

inline Graph GraphOf(const std::string& op, const std::vector<reference::Estimate>& inputs,
                     const Attributes& attrs) {
  Graph graph{
      .opset = 26, .nodes = {{.op = op, .outputs = {"y"}, .attrs = attrs}}, .outputs = {{"y"}}};
  for (const reference::Estimate& input : inputs) {
    graph.inputs.push_back({"x" + std::to_string(graph.inputs.size()), input.dtype, input.shape()});
    graph.nodes[0].inputs.push_back(graph.inputs.back().name);
  }
  return graph;
}

inline reference::Estimate Expect(const std::string& op,
                                  const std::vector<reference::Estimate>& inputs,
                                  const Attributes& attrs = {}, const Numerics& numerics = {}) {
  Graph graph = GraphOf(op, inputs, attrs);
  return reference::Evaluate(graph, inputs, numerics).outputs.at(0);
}

// The probe draws the inputs that are no constants.
inline Trial TrialOf(const Graph& graph, uint64_t seed, Probe probe) {
  DataSet data;
  for (const Value& input : graph.inputs)
    data.inputs.push_back({input.constant.has_value(), input.constant});
  return MakeTrial({"drawn", graph}, {&data, probe}, seed);
}

inline Figures Judged(const reference::Estimate& expected, const std::vector<double>& actual) {
  return Compare(expected, FromDoubles(expected.dtype, expected.shape(), actual));
}

}  // namespace oprig
