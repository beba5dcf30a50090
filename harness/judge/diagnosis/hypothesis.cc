#include "harness/judge/diagnosis/hypothesis.h"

#include <algorithm>

#include "core/elements.h"
#include "harness/judge/comparison.h"
#include "harness/judge/scatter.h"
#include "reference/evaluate.h"

namespace oprig {
namespace {

using reference::Estimate;

// A kernel is told the size of its output, so one that ignores a stride or a dilation fills it
// with the first corner of a larger image.
Estimate CutTo(const Estimate& y, const Shape& shape) {
  if (shape.size() < 3 || y.shape().size() != shape.size() || y.shape() == shape) return y;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (axis < 2 ? y.shape()[axis] != shape[axis] : y.shape()[axis] < shape[axis]) return y;
  }
  return Viewed(y, {shape, Strides(y.shape())});
}

}  // namespace

size_t Reading::InputIndex(const std::string& name) const {
  const auto found = std::ranges::find(graph.inputs, name, &Value::name);
  Require(found != graph.inputs.end(), "'", name, "' is no input");
  return found - graph.inputs.begin();
}

void Reading::Rewrite(size_t input, const std::function<double(int64_t, double)>& change) {
  const std::optional<Quantisation>& quant = graph.inputs[input].quant;
  const double zero =
      quant && !quant->zero_point.empty() ? static_cast<double>(quant->zero_point.front()) : 0;
  Estimate& x = inputs[input];
  std::vector<double> values = ToDoubles(x.value);
  for (int64_t i = 0; i < x.size(); ++i) {
    values[i] = change(i, values[i] - zero) + zero;
    Require(IsFloat(x.dtype) || (values[i] >= static_cast<double>(Lowest(x.dtype)) &&
                                 values[i] < static_cast<double>(Highest(x.dtype) + 1)),
            "it does not fit");
  }
  x.value = FromDoubles(x.dtype, x.shape(), values);
}

std::optional<Estimate> Reread(const Question& question, size_t position, const Tensor& actual,
                               const std::function<void(Reading&)>& change) {
  try {
    Reading reading{.inputs = {question.inputs.begin(), question.inputs.end()},
                    .numerics = question.numerics};
    const Graph& graph = question.graph;
    reading.graph = {graph.opset, graph.inputs, graph.nodes, graph.intermediates, graph.outputs};
    change(reading);
    const reference::Evaluation result =
        reference::Evaluate(reading.graph, reading.inputs, reading.numerics);
    if (!result.open.empty()) return std::nullopt;
    Estimate y = result.outputs.at(position);
    if (actual.shape() == graph.outputs[position].shape) y = CutTo(y, actual.shape());
    if (y.dtype != actual.dtype() || y.shape() != actual.shape()) return std::nullopt;
    return y;
  } catch (const InvalidInput&) {
    return std::nullopt;
  } catch (const Unsupported&) {
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    return std::nullopt;
  }
}

std::optional<Figures> Match(const std::optional<Estimate>& y, const Tensor& actual) {
  if (!y) return std::nullopt;
  const Figures figures = Compare(*y, actual);
  if (figures.wrong > 0 || IsLoose(*y) || CheckScatter(*y, actual)) return std::nullopt;
  return figures;
}

bool Explains(const Failure& failure, const Errors& errors,
              const std::function<void(Reading&)>& change) {
  const std::optional<Estimate> y =
      Reread(failure.question, failure.position, failure.actual, change);
  const std::optional<Figures> figures = Match(y, failure.actual);
  if (!y || !figures) return false;
  if (errors.wrong.empty()) return figures->power.noise < 0.9 * failure.figures.power.noise;
  const std::vector<double> values = ToDoubles(y->value);
  const int64_t mended = std::ranges::count_if(errors.wrong, [&](int64_t i) {
    if (y->radius && y->radius->data<double>()[i] == kInf) return false;
    const double got = errors.got[i];
    // Too much can overflow for one Inf or NaN to say what did.
    if (!std::isfinite(got)) return errors.wrong.size() > 1;
    return !(std::abs(got - values[i]) > 0.75 * std::abs(got - errors.value[i]));
  });
  return 2 * mended > std::ssize(errors.wrong);
}

Findings FindReading(const Question& question, DataReadings readings,
                     const std::function<bool(const Hypothesis&)>& holds) {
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
  const bool all = readings == DataReadings::kAll;
  for (const Hypotheses& family :
       {OfFormulas(graph), OfAttributes(question), OfQuantisation(graph),
        all ? OfLayouts(question) : Hypotheses(), OfOps(graph),
        readings != DataReadings::kNone ? OfInputs(question) : Hypotheses(),
        all ? OfParts(question) : Hypotheses()}) {
    for (const Hypothesis& hypothesis : family) {
      if (tries-- <= 0) return {};
      if (!holds(hypothesis)) continue;
      return {{hypothesis.finding.cause, "matches if " + hypothesis.finding.text}};
    }
  }
  return {};
}

}  // namespace oprig
