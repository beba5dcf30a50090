// Graphs and tensors to and from ONNX's files.
#pragma once

#include <filesystem>
#include <string>

#include "core/graph.h"

namespace oprig {

// A model with exactly the nodes' own attributes. Constants become initialisers, and quantised
// tensors get QuantizeLinear and DequantizeLinear nodes.
std::string WriteOnnxModel(const Graph& graph);
std::string WriteOnnxTensor(const Tensor& tensor, const std::string& name = "");

// What a model says of one of its inputs or outputs, which may be nothing but the name.
struct ValueInfo {
  std::string name;
  std::optional<DType> dtype;
  // A dimension that is not fixed is negative.
  std::optional<Shape> shape;
  // The name of each dimension, or nothing for one that has none.
  Strings dims;

  // Throws InvalidInput if a tensor of this type and shape contradicts it.
  void Check(DType actual_dtype, const Shape& actual_shape) const;
};

struct OnnxModel {
  // Inputs and outputs have their names alone, except that initialisers are constant inputs.
  // `Graph::onnx` is the model's bytes, with any external data put into them.
  Graph graph;
  // In the model's order. An input may have an initialiser, which is then its default.
  std::vector<ValueInfo> inputs;
  std::vector<ValueInfo> outputs;
};

struct NamedTensor {
  // May be empty.
  std::string name;
  Tensor tensor;
};

// These throw InvalidInput for a damaged file, and Unsupported for what a Graph cannot hold.
// External data is looked for in `folder`.
OnnxModel ReadOnnxModel(std::string bytes, const std::filesystem::path& folder = {});
NamedTensor ReadOnnxTensor(const std::string& bytes, const std::filesystem::path& folder = {});

}  // namespace oprig
