// The table that turns an ONNX node into XNNPACK operators. Each op family has a file of rows.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "bridges/sdk/chain.h"
#include "bridges/sdk/io.h"
#include "bridges/xnnpack/numerics.h"
#include "bridges/xnnpack/operator.h"

namespace oprig::xnn {

// The node to be lowered, in a graph of its own. What it refers to outlives the runner.
struct Site {
  const Graph& graph;
  const Node& node;
  // Null for one thread.
  pthreadpool_t pool;
  // Those of a Relu or Clip that is fused into the node.
  sdk::Bounds bounds;
  Numerics& numerics;

  const Value& Input(size_t index) const { return graph.Find(node.inputs.at(index)); }
  const Value& Output(size_t index = 0) const { return graph.Find(node.outputs.at(index)); }
  const Tensor& Read(const sdk::Io& io, size_t index) const {
    return io.Input(node.inputs.at(index));
  }
  int64_t Int(std::string_view name) const { return node.Resolved<int64_t>(name); }

  // Whether all inputs but the first are known when the graph is built.
  bool HasConstantWeights() const;

  // For an operator that works on stored values: the first `inputs` and all outputs must have the
  // same scale and zero point.
  void RefuseRequantising(size_t inputs = 1) const;
};

using Runner = std::function<void(sdk::Io&)>;

struct Lowering {
  std::string_view op;
  // Of the first input.
  DType dtype;
  unsigned traits;
  Runner (*lower)(const Site&);
};
using Lowerings = std::vector<Lowering>;

// Throws Unsupported.
const Lowering& FindLowering(const Graph& graph, const Node& node);

Lowerings BinaryLowerings();
Lowerings ConvolutionLowerings();
Lowerings MatrixProductLowerings();
Lowerings MovementLowerings();
Lowerings PoolLowerings();
Lowerings ReductionLowerings();
Lowerings ResizeLowerings();
Lowerings UnaryLowerings();

// A copy from float32 to quantised bytes, or back.
Runner Convert(const Site& site);

// XNNPACK takes weights and bounds when an operator is created. This calls `create(io)` once if
// they are constants, and else in each run.
template <typename Create>
auto FromWeights(const Site& site, const Create& create) {
  std::optional<std::invoke_result_t<Create, const sdk::Io&>> made;
  if (site.HasConstantWeights()) made = create(sdk::Io(site.graph, {}));
  return [made, create](const sdk::Io& io) { return made ? *made : create(io); };
}

inline constexpr DType kF32 = DType::kFloat32;
inline constexpr DType kF16 = DType::kFloat16;
inline constexpr DType kS8 = DType::kInt8;
inline constexpr DType kU8 = DType::kUInt8;

}  // namespace oprig::xnn
