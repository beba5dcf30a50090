#include "bridges/xnnpack/pipeline.h"

#include <algorithm>
#include <map>

namespace oprig::xnn {
namespace {

Graph GraphOf(const Graph& whole, const Node& first, const Node& last) {
  Graph graph{.opset = whole.opset, .nodes = {first}};
  graph.nodes[0].outputs = last.outputs;
  for (const std::string& name : first.inputs) {
    if (name.empty() || std::ranges::count(graph.inputs, name, &Value::name) > 0) continue;
    graph.inputs.push_back(whole.Find(name));
  }
  for (const std::string& name : last.outputs) {
    if (!name.empty()) graph.outputs.push_back(whole.Find(name));
  }
  return graph;
}

bool HasPortsOf(const Graph& part, const Graph& whole) {
  return std::ranges::equal(part.inputs, whole.inputs, {}, &Value::name, &Value::name) &&
         std::ranges::equal(part.outputs, whole.outputs, {}, &Value::name, &Value::name);
}

}  // namespace

Pipeline::Pipeline(const Graph& graph, pthreadpool_t pool) : graph_(graph) {
  for (size_t next = 0; next < graph.nodes.size();) {
    next = &AddStage(graph.nodes[next], pool) - graph.nodes.data() + 1;
  }
}

const Node& Pipeline::AddStage(const Node& node, pthreadpool_t pool) {
  const Lowering& row = FindLowering(graph_, node);
  const Node* follower = (row.traits & kTakesBounds) != 0 ? sdk::Follower(graph_, node) : nullptr;
  const std::optional<sdk::Bounds> bounds =
      follower != nullptr ? sdk::BoundsOf(graph_, *follower) : std::nullopt;
  const Node& last = bounds ? *follower : node;

  Stage& stage = stages_.emplace_back(Stage{GraphOf(graph_, node, last)});
  SupportedIf(!stage.graph.IsQuantised() || (row.traits & kQuantised) != 0,
              "no operator for a quantised ", node.op, " from ", row.dtype);
  Declare(row.traits, row.dtype, numerics);
  stage.runner = row.lower(
      {stage.graph, stage.graph.nodes[0], pool, bounds.value_or(sdk::Bounds()), numerics});
  return last;
}

void Pipeline::Run(sdk::Io& io) {
  if (stages_.size() == 1 && HasPortsOf(stages_.front().graph, graph_))
    return stages_.front().runner(io);
  std::map<std::string_view, Tensor> made;
  const auto find = [&](const Value& value) {
    return made.contains(value.name) ? made.at(value.name) : io.Input(value.name);
  };
  for (const Stage& stage : stages_) {
    std::vector<Tensor> inputs;
    for (const Value& input : stage.graph.inputs) {
      if (!input.constant) inputs.push_back(find(input));
    }
    sdk::Io own(stage.graph, std::move(inputs));
    stage.runner(own);
    for (size_t i = 0; i < stage.graph.outputs.size(); ++i) {
      made.emplace(stage.graph.outputs[i].name, own.outputs().at(i));
    }
  }
  for (const Value& output : graph_.outputs) {
    const Tensor result = find(output);
    std::ranges::copy(result.bytes(), io.AddOutput().mutable_bytes().begin());
  }
}

}  // namespace oprig::xnn
