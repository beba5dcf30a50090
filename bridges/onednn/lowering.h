// What an op's lowering is given: its node, the node's tensors as operands, and a plan to fill.
#pragma once

#include <functional>
#include <map>

#include "bridges/onednn/plan.h"
#include "bridges/sdk/steps.h"

namespace oprig::onednn {

struct Lowering {
  const Graph& graph;
  const Node& node;
  Plan& plan;
  Layout layout;
  // The last node that the plan covers. Fusing a later one moves it on.
  const Node*& covered;

  const Value& InputValue(size_t index) const { return graph.Find(node.inputs.at(index)); }
  const Value& OutputValue(size_t index = 0) const { return graph.Find(node.outputs.at(index)); }

  bool IsQuantised() const { return InputValue(0).quant || OutputValue().quant; }

  int64_t Int(std::string_view name) const { return node.Resolved<int64_t>(name); }
  float Float(std::string_view name) const { return node.Resolved<float>(name); }
  const Ints& List(std::string_view name) const { return node.Resolved<Ints>(name); }
  const std::string& Text(std::string_view name) const { return node.Resolved<std::string>(name); }

  // The node's own tensors as they are stored, dense. The caller sees to scales and zero points.
  Operand StoredInput(size_t index) const { return plan.BufferOf(InputValue(index)); }
  Operand StoredOutput(size_t index = 0) const { return plan.BufferOf(OutputValue(index)); }
  // An input read through strides.
  Operand StoredInput(size_t index, const View& view) const;

  // The same, for primitives that know nothing of quantised tensors. These refuse them.
  Operand Input(size_t index) const;
  Operand Output(size_t index = 0) const;
  // A copy of a float input of the graph, broadcast to `shape` and in a type that holds its values.
  Operand Parameter(size_t index, DType dtype, const Shape& shape) const;

  // A tensor of one element and `rank` axes, for a scale or a zero point.
  Operand Constant(DType dtype, size_t rank, double number) const;

  // A value's real numbers: itself, or if it is quantised what a reorder to float32 makes of it.
  Operand Real(const Value& value) const;
  // Appends a reorder that changes type, scale and zero point.
  void Requantise(const Operand& from, const sdk::Steps& from_steps, const Operand& to,
                  const sdk::Steps& to_steps) const;

  // For a primitive that takes int32 but computes in float32, which has only 24 bits
  // (doc/primitives/eltwise.md, "Intermediate data type"; the others load through float too).
  void RefuseInt32() const;
};

// By ONNX op.
using Lowerings = std::map<std::string_view, std::function<void(const Lowering&)>>;

}  // namespace oprig::onednn
