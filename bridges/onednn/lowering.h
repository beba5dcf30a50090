// What an op's lowering is given: its node, the node's tensors as operands, and a plan to fill.
#pragma once

#include <functional>
#include <map>

#include "bridges/onednn/plan.h"

namespace oprig::onednn {

struct Lowering {
  const Graph& graph;
  const Node& node;
  Plan& plan;
  Layout layout;

  const Value& InputValue(size_t index) const { return graph.Find(node.inputs.at(index)); }
  const Value& OutputValue(size_t index = 0) const { return graph.Find(node.outputs.at(index)); }

  int64_t Int(std::string_view name) const { return node.Resolved<int64_t>(name); }
  float Float(std::string_view name) const { return node.Resolved<float>(name); }
  const Ints& List(std::string_view name) const { return node.Resolved<Ints>(name); }
  const std::string& Text(std::string_view name) const { return node.Resolved<std::string>(name); }

  // The node's own tensors, dense.
  Operand Input(size_t index) const;
  Operand Output(size_t index = 0) const;
  // An input read through strides.
  Operand Input(size_t index, const View& view) const;
  // A copy of an input, broadcast to `shape` and in a type that holds all its values.
  Operand Parameter(size_t index, DType dtype, const Shape& shape) const;

  // The value of an input, if that is a constant with one element.
  std::optional<double> Scalar(size_t index) const;

  // For a primitive that takes int32 but computes in float32, which has only 24 bits
  // (doc/primitives/eltwise.md, "Intermediate data type"; the others load through float too).
  void RefuseInt32() const;
};

// By ONNX op.
using Lowerings = std::map<std::string_view, std::function<void(const Lowering&)>>;

}  // namespace oprig::onednn
