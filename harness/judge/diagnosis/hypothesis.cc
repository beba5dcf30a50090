#include "harness/judge/diagnosis/hypothesis.h"

#include <algorithm>

#include "harness/judge/comparison.h"
#include "harness/judge/scatter.h"
#include "reference/evaluate.h"

namespace oprig {

size_t Reading::InputIndex(const std::string& name) const {
  const auto found = std::ranges::find(graph.inputs, name, &Value::name);
  Require(found != graph.inputs.end(), "'", name, "' is no input");
  return found - graph.inputs.begin();
}

std::optional<Figures> Try(const Question& question, size_t position, const Tensor& actual,
                           const std::function<void(Reading&)>& change) {
  try {
    Reading reading{.inputs = {question.inputs.begin(), question.inputs.end()},
                    .numerics = question.numerics};
    const Graph& graph = question.graph;
    reading.graph = {graph.opset, graph.inputs, graph.nodes, graph.intermediates, graph.outputs};
    change(reading);
    const reference::Evaluation result =
        reference::Evaluate(reading.graph, reading.inputs, reading.numerics);
    const reference::Estimate& y = result.outputs.at(position);
    if (y.dtype != actual.dtype() || y.shape() != actual.shape()) return std::nullopt;
    const Figures figures = Compare(y, actual);
    if (figures.wrong > 0 || IsLoose(y) || CheckScatter(y, actual)) return std::nullopt;
    return figures;
  } catch (const InvalidInput&) {
    return std::nullopt;
  } catch (const Unsupported&) {
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    return std::nullopt;
  }
}

Findings FindReading(const Question& question, size_t position, const Tensor& actual,
                     int64_t open) {
  // Counted in elements and not in seconds, so that the diagnosis is the same on every machine.
  constexpr int64_t kBudget = int64_t{1} << 26;
  constexpr size_t kMostNodes = 8;
  const Graph& graph = question.graph;
  if (graph.nodes.size() > kMostNodes) return {};
  int64_t elements = 1;
  for (const std::vector<Value>* values : {&graph.inputs, &graph.intermediates, &graph.outputs}) {
    for (const Value& value : *values) elements += ElementCount(value.shape);
  }
  int64_t tries = kBudget / elements;
  for (const Hypotheses& family :
       {OfAttributes(question), OfQuantisation(graph), OfOps(graph), OfInputs(question)}) {
    for (const Hypothesis& hypothesis : family) {
      if (tries-- <= 0) return {};
      const std::optional<Figures> figures = Try(question, position, actual, hypothesis.change);
      if (!figures || figures->open > open) continue;
      return {{hypothesis.finding.cause, "matches if " + hypothesis.finding.text}};
    }
  }
  return {};
}

}  // namespace oprig
