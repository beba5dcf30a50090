// Quantised tensors in ONNX's own form.
#pragma once

#include "core/graph.h"

namespace oprig {

// The same graph with no `quant`: a DequantizeLinear before each use of a quantised tensor, and a
// QuantizeLinear after each node that makes one. Throws Unsupported if the opset is too old for it.
Graph WithQdqNodes(const Graph& graph);

}  // namespace oprig
