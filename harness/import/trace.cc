#include "harness/import/trace.h"

#include <xxhash.h>

#include "harness/cases/right_answer.h"
#include "reference/evaluate.h"

namespace oprig {
namespace {

// The attribute's bytes, after their count.
struct AttributeBytes {
  template <typename T>
  std::string operator()(const T& number) const {
    return {reinterpret_cast<const char*>(&number), sizeof number};
  }
  std::string operator()(const std::string& text) const { return (*this)(text.size()) + text; }
  std::string operator()(const Tensor& tensor) const { return Fingerprint(tensor); }
  template <typename T>
  std::string operator()(const std::vector<T>& list) const {
    std::string bytes = (*this)(list.size());
    for (const T& item : list) bytes += (*this)(item);
    return bytes;
  }
};

void Compute(const Step& step) {
  std::vector<Tensor> inputs;
  inputs.reserve(step.inputs.size());
  for (const Edge* input : step.inputs) inputs.push_back(input ? ValueOf(*input) : Tensor());
  try {
    const std::vector<Tensor> outputs = RunStep(step, inputs);
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (step.outputs[i]) step.outputs[i]->value = outputs[i];
    }
  } catch (const InvalidInput& error) {
    throw InvalidInput(Cat(step.Title(), " cannot be computed: ", error.what()));
  } catch (const Unsupported& gap) {
    throw Unsupported(Cat(step.Title(), " cannot be computed: ", gap.what()));
  }
}

}  // namespace

double SizeOf(const Shape& shape) {
  double size = 1;
  for (const int64_t dim : shape) size *= static_cast<double>(dim);
  return size;
}

std::vector<Tensor> RunStep(const Step& step, const std::vector<Tensor>& inputs) {
  Graph graph{.opset = step.opset, .nodes = {step.node}};
  Node& node = graph.nodes.front();
  std::vector<reference::Estimate> estimates;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!step.inputs[i]) continue;
    node.inputs[i] = "input " + std::to_string(i);
    graph.inputs.push_back({node.inputs[i], inputs[i].dtype(), inputs[i].shape()});
    estimates.push_back(reference::Exactly(inputs[i]));
  }
  for (size_t i = 0; i < step.outputs.size(); ++i) {
    if (step.outputs[i]) graph.outputs.push_back({node.outputs[i] = "output " + std::to_string(i)});
  }
  const reference::Evaluation evaluation = reference::Evaluate(graph, estimates, {});
  std::vector<Tensor> outputs;
  outputs.reserve(step.outputs.size());
  auto next = evaluation.outputs.begin();
  for (const Edge* output : step.outputs)
    outputs.push_back(output ? RightAnswer(*next++) : Tensor());
  return outputs;
}

const Tensor& ValueOf(const Edge& edge) {
  if (!edge.value && edge.load) {
    SupportedIf(SizeOf(edge.shape) <= kMaxElements, "'", edge.name, "' has more than ",
                kMaxElements, " elements");
    edge.value = edge.load();
  }
  if (edge.value) return *edge.value;
  // A model may be deeper than the stack, so the steps are gathered and then run in order.
  std::map<size_t, const Step*> needed;
  for (std::vector<const Edge*> waiting = {&edge}; !waiting.empty();) {
    const Edge* next = waiting.back();
    waiting.pop_back();
    if (next == nullptr || next->value || next->load) continue;
    if (needed.emplace(next->source->index, next->source).second)
      waiting.insert(waiting.end(), next->source->inputs.begin(), next->source->inputs.end());
  }
  for (const auto& [index, step] : needed) Compute(*step);
  return edge.value.value();
}

std::string Fingerprint(const Tensor& tensor) {
  const XXH128_hash_t hash = XXH3_128bits(tensor.data(), tensor.bytes().size());
  return Describe(tensor.dtype(), tensor.shape()) + AttributeBytes()(hash);
}

std::string Fingerprint(const Step& step) {
  std::string text = step.node.op + std::to_string(step.opset);
  for (const auto& [name, value] : step.node.attrs)
    text += ' ' + name + '=' + std::visit(AttributeBytes(), value);
  for (const Edge* input : step.inputs) text += input ? 'i' : '-';
  for (const Edge* output : step.outputs) text += output ? 'o' : '-';
  return text;
}

}  // namespace oprig
