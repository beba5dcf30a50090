#include "reference/evaluate.h"

#include <algorithm>

#include "reference/registry.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

size_t InputPosition(const Graph& graph, const std::string& name) {
  const auto found = std::ranges::find(graph.inputs, name, &Value::name);
  Require(found != graph.inputs.end(), "the graph has no input '", name, "'");
  return found - graph.inputs.begin();
}

const Signature& SignatureOf(const Graph& graph) {
  SupportedIf(graph.nodes.size() == 1, "the reference runs graphs of one node, not of ",
              graph.nodes.size());
  const Node& node = graph.nodes.front();
  SupportedIf(node.domain.empty(), "the reference has no domain '", node.domain, "'");
  return FindSignature(node.op, graph.opset);
}

Call CheckedCall(const Signature& signature, const Graph& graph, std::span<const Estimate> inputs,
                 const Numerics& numerics) {
  const Node& node = graph.nodes.front();
  std::vector<const Value*> values(node.inputs.size());
  std::vector<const Estimate*> estimates(node.inputs.size());
  for (size_t i = 0; i < node.inputs.size(); ++i) {
    if (!node.HasInput(i)) continue;
    const size_t position = InputPosition(graph, node.inputs[i]);
    values[i] = &graph.inputs[position];
    estimates[i] = &inputs[position];
    SupportedIf(!values[i]->quant, "the reference has no quantised tensors");
  }
  signature.Check(node, values);
  return {signature, node, std::move(estimates), numerics};
}

// Floats that were only moved still pass through the device's loads and stores.
Estimate ThroughDevice(const Arithmetic& arithmetic, const Estimate& x) {
  if (!IsFloat(x.dtype) || !x.exact() || arithmetic.declared == Numerics{}) return x;
  return Map(arithmetic, {x}, x.dtype, [](Slices in) { return in[0]; });
}

}  // namespace

Evaluation Evaluate(Graph& graph, std::span<const Estimate> inputs, const Numerics& numerics) {
  const Signature& signature = SignatureOf(graph);
  Node& node = graph.nodes.front();
  Call call = CheckedCall(signature, graph, inputs, numerics);
  const Outputs results = signature.op->formula(call);

  Evaluation evaluation{.open = call.open()};
  for (Value& output : graph.outputs) {
    const size_t position = std::ranges::find(node.outputs, output.name) - node.outputs.begin();
    Require(position < node.outputs.size(), "no node gives the output '", output.name, "'");
    const Estimate& result = results.at(position);
    Require(signature.OutputAt(position).types.Has(result.dtype), node.op, "-", signature.version,
            " gives no ", result.dtype);
    output.dtype = result.dtype;
    output.shape = result.shape();
    evaluation.outputs.push_back(ThroughDevice(call.arithmetic(), result));
  }
  evaluation.open_reasons = call.arithmetic().open_reasons();
  node.version = signature.version;
  node.resolved = call.TakeResolved();
  return evaluation;
}

std::vector<Domain> DomainsOf(const Graph& graph, std::span<const Estimate> inputs) {
  const Signature& signature = SignatureOf(graph);
  Call call = CheckedCall(signature, graph, inputs, {});
  std::vector<Domain> domains(graph.inputs.size());
  const Node& node = graph.nodes.front();
  for (size_t i = 0; i < node.inputs.size() && signature.op->domain; ++i) {
    if (!node.HasInput(i)) continue;
    domains[InputPosition(graph, node.inputs[i])] = signature.op->domain(call, i);
  }
  return domains;
}

size_t VariadicOutputCount(const Graph& graph, std::span<const Estimate> inputs) {
  const Signature& signature = SignatureOf(graph);
  Call call = CheckedCall(signature, graph, inputs, {});
  return signature.op->output_count ? signature.op->output_count(call) : 0;
}

}  // namespace oprig::reference
