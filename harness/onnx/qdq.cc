#include "harness/onnx/qdq.h"

#include "core/elements.h"

namespace oprig {
namespace {

int FirstOpset(const Value& value, const Quantisation& quant) {
  if (BitSize(value.dtype) == 2) return 25;
  if (quant.block_size > 0 || BitSize(value.dtype) == 4 || BitSize(value.dtype) == 16) return 21;
  return quant.axis ? 13 : 10;
}

// Names in a case have no '/'.
void AddParameters(const Value& value, const Quantisation& quant, Graph& graph) {
  SupportedIf(graph.opset >= FirstOpset(value, quant), "ONNX has the quantisation of '", value.name,
              "' from opset ", FirstOpset(value, quant), " on");
  Shape shape;
  if (quant.axis)
    shape = quant.block_size > 0 ? quant.ScaleShape(value.shape) : Shape{std::ssize(quant.scale)};
  const std::vector<double> scales(quant.scale.begin(), quant.scale.end());
  graph.inputs.push_back({value.name + "/scale",
                          DType::kFloat32,
                          shape,
                          {},
                          FromDoubles(DType::kFloat32, shape, scales)});
  graph.inputs.push_back({value.name + "/zero_point",
                          value.dtype,
                          shape,
                          {},
                          FromInts(value.dtype, shape, quant.zero_point)});
}

Node Conversion(std::string op, const Value& value, const Quantisation& quant, std::string from,
                std::string to) {
  Node node{.op = std::move(op),
            .inputs = {std::move(from), value.name + "/scale", value.name + "/zero_point"},
            .outputs = {std::move(to)}};
  if (quant.axis) node.attrs.emplace("axis", *quant.axis);
  if (quant.block_size > 0) node.attrs.emplace("block_size", quant.block_size);
  return node;
}

}  // namespace

Graph WithQdqNodes(const Graph& graph) {
  Graph plain = graph;
  plain.nodes.clear();
  for (const std::vector<Value>* values : {&graph.inputs, &graph.intermediates, &graph.outputs}) {
    for (const Value& value : *values) {
      if (value.quant) AddParameters(value, *value.quant, plain);
    }
  }
  for (Node node : graph.nodes) {
    std::vector<Node> after;
    for (std::string& name : node.inputs) {
      if (name.empty()) continue;
      const Value& value = graph.Find(name);
      if (!value.quant) continue;
      // Runtimes fuse a DequantizeLinear only into its sole consumer.
      name += Cat("/real", plain.nodes.size());
      plain.nodes.push_back(Conversion("DequantizeLinear", value, *value.quant, value.name, name));
    }
    for (std::string& name : node.outputs) {
      if (name.empty()) continue;
      const Value& value = graph.Find(name);
      if (!value.quant) continue;
      name += "/real";
      after.push_back(Conversion("QuantizeLinear", value, *value.quant, name, value.name));
    }
    plain.nodes.push_back(std::move(node));
    plain.nodes.insert(plain.nodes.end(), after.begin(), after.end());
  }
  for (std::vector<Value>* values : {&plain.inputs, &plain.intermediates, &plain.outputs}) {
    for (Value& value : *values) value.quant.reset();
  }
  return plain;
}

}  // namespace oprig
