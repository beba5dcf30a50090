#include "bridges/sdk/chain.h"

#include <algorithm>

#include "core/elements.h"

namespace oprig::sdk {

const Node* Follower(const Graph& graph, const Node& node) {
  if (&node == &graph.nodes.back() || node.outputs.size() != 1 || !node.HasOutput(0))
    return nullptr;
  const Value& result = graph.Find(node.outputs[0]);
  if (!IsFloat(result.dtype) || std::ranges::count(graph.outputs, result.name, &Value::name) > 0) {
    return nullptr;
  }
  const Node& next = *std::next(&node);
  for (const Node& other : graph.nodes) {
    if (std::ranges::count(other.inputs, result.name) != (&other == &next ? 1 : 0)) return nullptr;
  }
  const bool alike =
      next.domain.empty() && next.HasOutput(0) && graph.Find(next.outputs[0]).shape == result.shape;
  return alike ? &next : nullptr;
}

std::optional<double> ScalarOf(const Value& value) {
  if (!value.constant || value.constant->size() != 1 || value.quant) return std::nullopt;
  return ToDoubles(*value.constant)[0];
}

std::optional<Bounds> BoundsOf(const Graph& graph, const Node& node) {
  if (node.op == "Relu") return Bounds{.low = 0};
  if (node.op != "Clip") return std::nullopt;
  const auto bound = [&](size_t index, double none) {
    return node.HasInput(index) ? ScalarOf(graph.Find(node.inputs[index])).value_or(kNaN) : none;
  };
  const Bounds bounds{bound(1, -kInf), bound(2, kInf)};
  return bounds.low <= bounds.high ? std::optional(bounds) : std::nullopt;
}

}  // namespace oprig::sdk
