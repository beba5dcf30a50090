// Graphs and tensors to and from ONNX's files.
#pragma once

#include <string>

#include "core/graph.h"

namespace oprig {

// A model with exactly the nodes' own attributes. Constants become initialisers, and quantised
// tensors get QuantizeLinear and DequantizeLinear nodes.
std::string WriteOnnxModel(const Graph& graph);
std::string WriteOnnxTensor(const Tensor& tensor);

// These throw InvalidInput for a damaged file, and Unsupported for what a Graph cannot hold.

// Inputs and outputs have their names alone, except that initialisers are constant inputs.
// `Graph::onnx` is `bytes`.
Graph ReadOnnxModel(std::string bytes);
Tensor ReadOnnxTensor(const std::string& bytes);

}  // namespace oprig
