#include "harness/judge/diagnosis/hypothesis.h"

#include <algorithm>

#include "core/elements.h"
#include "harness/judge/comparison.h"
#include "harness/judge/survey.h"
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

// How unlikely it is, in bits, that a range of this `width` holds by chance a value that is `error`
// from the right one. A range that is far wider than the error would hold it anyway.
double Evidence(double error, double width) {
  // Too much can overflow for one Inf or NaN to say what did.
  constexpr double kOfNonFinite = 2;
  if (!std::isfinite(error)) return width < kInf ? kOfNonFinite : 0;
  return width <= 4 * error ? std::log2(1 + 2 * error / width) : 0;
}

// If it is all one whether the first input or another is 0, a factor was lost somewhere between
// them, and the output cannot say where.
bool HasLostAFactor(const Question& question, const std::function<bool(const Hypothesis&)>& holds) {
  const Hypotheses blanks = OfBlanks(question);
  return blanks.size() > 1 && holds(blanks.front()) &&
         std::any_of(blanks.begin() + 1, blanks.end(), holds);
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
                               Budget& budget, const std::function<void(Reading&)>& change) {
  if (!budget.Covers(question.graph)) return std::nullopt;
  budget.ChargeInputs(question.graph);
  try {
    Reading reading{.inputs = {question.inputs.begin(), question.inputs.end()},
                    .numerics = question.numerics};
    const Graph& graph = question.graph;
    reading.graph = {graph.opset, graph.inputs, graph.nodes, graph.intermediates, graph.outputs};
    change(reading);
    const reference::Evaluation result =
        reference::Evaluate(reading.graph, reading.inputs, reading.numerics);
    budget.Charge(reading.graph);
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

std::optional<Estimate> Reread(const Failure& failure,
                               const std::function<void(Reading&)>& change) {
  return Reread(failure.question, failure.position, failure.actual, failure.budget, change);
}

double RadiusAt(const Estimate& y, int64_t index) {
  return y.radius ? y.radius->data<double>()[index] : 0;
}

std::optional<Figures> Match(const std::optional<Estimate>& y, const Tensor& actual) {
  if (!y) return std::nullopt;
  const Survey survey = TakeSurvey(*y, actual, HasScatter(*y));
  const Figures& figures = survey.figures;
  if (figures.wrong > 0 || IsLoose(*y) || CheckScatter(*y, survey.moments)) return std::nullopt;
  return figures;
}

bool Explains(const Failure& failure, const Errors& errors,
              const std::function<void(Reading&)>& change) {
  // More than two errors of one step give, and as much as two Infs do.
  constexpr double kLeastEvidence = 4;
  const std::optional<Estimate> y = Reread(failure, change);
  const std::optional<Figures> figures = Match(y, failure.actual);
  if (!y || !figures || 2 * figures->open > figures->elements) return false;
  if (errors.wrong.empty()) return figures->power.noise < 0.9 * failure.figures.power.noise;
  const std::vector<double> values = ToDoubles(y->value);
  int64_t mended = 0;
  double evidence = 0;
  for (const int64_t i : errors.wrong) {
    const double got = errors.got[i];
    const double error = std::abs(got - errors.value[i]);
    if (std::abs(got - values[i]) > 0.75 * error) continue;
    const double step = IsFloat(y->dtype) && std::isfinite(got) ? FormatOf(y->dtype).Ulp(got) : 1;
    // Integers beyond 2^53 may differ by less than a double shows.
    const double bits = Evidence(error == 0 ? step : error, 2 * RadiusAt(*y, i) + step);
    mended += bits > 0 ? 1 : 0;
    evidence += bits;
  }
  return 2 * mended > std::ssize(errors.wrong) && evidence >= kLeastEvidence;
}

Findings FindReading(const Question& question, Readings readings, const Budget& budget,
                     const std::function<bool(const Hypothesis&)>& holds) {
  // The rest is for checking a match, or for other arithmetic.
  constexpr double kShare = 0.75;
  constexpr size_t kMostNodes = 8;
  const Graph& graph = question.graph;
  if (graph.nodes.size() > kMostNodes) return {};
  const bool whole = readings >= Readings::kOfWholeInputs;
  const bool all = readings == Readings::kAll;
  for (const Hypotheses& family :
       {OfFormulas(graph), OfQuantisation(graph), OfAttributes(question),
        all ? OfLayouts(question) : Hypotheses(), whole ? OfOps(graph) : Hypotheses(),
        whole ? OfInputs(question) : Hypotheses(), all ? OfParts(question) : Hypotheses()}) {
    for (const Hypothesis& hypothesis : family) {
      if (!budget.Covers(graph, kShare)) return {};
      if (!holds(hypothesis)) continue;
      if (HasLostAFactor(question, holds)) return {};
      return {{hypothesis.finding.cause, "matches if " + hypothesis.finding.text}};
    }
  }
  return {};
}

}  // namespace oprig
