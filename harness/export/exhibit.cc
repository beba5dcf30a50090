#include "harness/export/exhibit.h"

#include "core/poison.h"
#include "harness/cases/right_answer.h"
#include "harness/explain/revisit.h"
#include "harness/onnx/onnx.h"
#include "harness/report/recorded.h"
#include "reference/unsettled.h"

namespace oprig {
namespace {

ExhibitRun RunOf(PreparedCase& prepared, size_t index, const Numerics& numerics) {
  const reference::Evaluation& expected = prepared.Expected(index, numerics);
  const Question question = prepared.QuestionAt(index, numerics, kDefaultPoison);
  ExhibitRun run{question.graph, prepared.TrialAt(index).inputs, expected.outputs, expected.open};
  for (reference::Estimate& y : run.expected) {
    run.answers.push_back(RightAnswer(y));
    if (!question.tolerance || !(IsFloat(y.dtype) || question.stored)) continue;
    y = WithTolerance(y, *question.tolerance);
  }
  return run;
}

void AddModel(PreparedCase& prepared, size_t index, Exhibit& exhibit) {
  const Graph& graph =
      exhibit.source->blob ? prepared.TrialAt(index).graph : prepared.DeviceGraph(index);
  if (graph.nodes.empty() && exhibit.source->blob) return;
  exhibit.model = graph.onnx.empty() ? WriteOnnxModel(graph) : graph.onnx;
  exhibit.fusable = graph.nodes.size() > 1 || graph.IsQuantised();
}

}  // namespace

bool IsFault(const StoredResult& result) { return IsDeviceFault(ParseStatus(result.status)); }

bool Exhibit::Failed() const { return result != nullptr && IsFault(*result); }

Exhibit MakeExhibit(PreparedCase& prepared, const StoredResult* result) {
  if (result != nullptr) RequireTrial(prepared, *result);
  const std::vector<TrialPlan>& plans = prepared.Plans();
  const bool failed = result != nullptr && IsFault(*result);
  const size_t decisive = result != nullptr ? result->trial : 0;
  const size_t first = decisive - plans.at(decisive).step;
  const size_t last = failed ? decisive : first + plans[first].steps - 1;
  const Numerics numerics = result != nullptr ? result->numerics.value_or(Numerics{}) : Numerics{};

  Exhibit exhibit{.source = &prepared.Loaded(), .result = result};
  for (size_t index = first; index <= last; ++index) {
    try {
      exhibit.runs.push_back(RunOf(prepared, index, numerics));
      if (exhibit.runs.size() == 1) AddModel(prepared, index, exhibit);
    } catch (const reference::Unsettled&) {
      // Such a size was not run.
      if (index == last) throw;
    }
  }
  Question question = prepared.QuestionAt(last, numerics, kDefaultPoison);
  question.seek_cause = false;
  exhibit.tolerance = question.tolerance;
  if (!failed) return exhibit;
  exhibit.observed = KeptOutputs(*result);
  RequireSameVerdict(*result, question, prepared.Expected(last, numerics), exhibit.observed);
  const auto same_form = [](const Tensor& got, const Tensor& y) {
    return got.dtype() == y.dtype() && got.shape() == y.shape();
  };
  exhibit.rejected_as_a_whole =
      result->Figure("wrong") == 0.0 &&
      std::ranges::equal(exhibit.observed, exhibit.runs.back().answers, same_form);
  return exhibit;
}

}  // namespace oprig
