// That a device computes another op or version, or leaves a node out or moves it.
#include <algorithm>

#include "harness/judge/diagnosis/hypothesis.h"
#include "reference/registry.h"

namespace oprig {
namespace {

using reference::Signature;

// Whether `other` takes the node's inputs in the same roles. An input that became a shape could ask
// for any amount of memory.
bool TakesSameInputs(const Signature& own, const Signature& other, const Node& node,
                     const Graph& graph) {
  const size_t count = node.inputs.size();
  if (count == 0 || other.inputs.empty() ||
      (count > other.inputs.size() && !other.inputs.back().variadic))
    return false;
  if (count < other.inputs.size() && !other.inputs[count].optional) return false;
  for (size_t i = 0; i < count; ++i) {
    if (!node.HasInput(i)) continue;
    const reference::Port& port = other.InputAt(i);
    const Value& value = graph.Find(node.inputs[i]);
    const int64_t rank = std::ssize(value.shape);
    if (port.parameter != own.InputAt(i).parameter ||
        (port.parameter && port.name != own.InputAt(i).name))
      return false;
    if (!port.types.Has(value.quant ? DType::kFloat32 : value.dtype) || rank < port.min_rank ||
        rank > port.max_rank)
      return false;
  }
  return std::ranges::all_of(other.attrs, [&](const reference::Attr& attr) {
    return !attr.required || node.attrs.contains(attr.name);
  });
}

void Become(Node& node, const Signature& signature) {
  node.op = signature.op->name;
  std::erase_if(node.attrs, [&](const auto& attr) { return !signature.HasAttr(attr.first); });
}

void AddForNode(const Graph& graph, size_t index, Hypotheses& all) {
  const Node& node = graph.nodes[index];
  const bool alone = graph.nodes.size() == 1;
  if (node.HasInput(0)) {
    all.push_back(
        {{alone ? "op:Identity" : "node:" + node.op,
          alone ? "the input is only copied" : node.op + " is left out"},
         [=](Reading& r) {
           Node& changed = r.graph.nodes[index];
           changed = {.op = "Identity", .inputs = {changed.inputs[0]}, .outputs = changed.outputs};
         }});
  }
  const Signature& own = reference::FindSignature(node.op, graph.opset);
  for (const Signature& other : reference::AllSignatures()) {
    const std::vector<int>& versions = other.op->versions;
    const auto later = std::ranges::upper_bound(versions, graph.opset);
    const bool in_force = later != versions.begin() && *(later - 1) == other.version;
    const bool same_op = other.op == own.op;
    if ((same_op ? in_force || !alone : !in_force) || !TakesSameInputs(own, other, node, graph))
      continue;
    const std::string name(other.op->name);
    const Finding finding =
        same_op ? Finding{"version", Cat("it is ", name, " as of opset ", other.version)}
                : Finding{"op:" + name, Cat(alone ? "the op" : node.op, " is ", name)};
    all.push_back({finding, [=, &other](Reading& r) {
                     Become(r.graph.nodes[index], other);
                     if (same_op) r.graph.opset = other.version;
                   }});
  }
}

// A fused activation that is applied before the node that it should follow.
void AddEarly(const Graph& graph, size_t index, Hypotheses& all) {
  const Node& node = graph.nodes[index];
  const Node& earlier = graph.nodes[index - 1];
  if (node.inputs.size() != 1 || node.outputs.size() != 1 || earlier.outputs != node.inputs ||
      !earlier.HasInput(0))
    return;
  all.push_back({{"node:" + node.op, node.op + " comes before " + earlier.op}, [=](Reading& r) {
                   Node& first = r.graph.nodes[index - 1];
                   Node& second = r.graph.nodes[index];
                   std::swap(first, second);
                   std::swap(first.inputs[0], second.inputs[0]);
                   std::swap(first.outputs, second.outputs);
                 }});
}

}  // namespace

Hypotheses OfOps(const Graph& graph) {
  Hypotheses all;
  for (size_t i = 0; i < graph.nodes.size(); ++i) AddForNode(graph, i, all);
  for (size_t i = 1; i < graph.nodes.size(); ++i) AddEarly(graph, i, all);
  return all;
}

}  // namespace oprig
