#include "harness/judge/sketch.h"

namespace oprig {
namespace {

using reference::Estimate;

bool SameForm(const Estimate& expected, const Tensor& actual) {
  return actual.dtype() == expected.dtype && actual.shape() == expected.shape();
}

// Of the first output that is a mismatch by itself, unless its type or shape is what is wrong.
std::optional<Picture> PictureOf(Question question, const reference::Evaluation& expected,
                                 std::span<const Tensor> outputs) {
  question.seek_cause = false;
  size_t i = 0;
  while (i + 1 < outputs.size() &&
         JudgeOutput(question, expected, i, outputs[i]).status != Status::kMismatch)
    ++i;
  const Estimate& derived = expected.outputs[i];
  if (!SameForm(derived, outputs[i]) || derived.size() == 0) return std::nullopt;
  return DrawPicture(question.graph.outputs[i].name, HeldTo(question, derived), outputs[i]);
}

}  // namespace

void Sketch::Add(const Trial& trial, const Question& question,
                 const reference::Evaluation& expected, std::span<const Tensor> outputs,
                 const Verdict& verdict) {
  if (!verdict.figures || outputs.empty() || outputs.size() != expected.outputs.size()) return;
  const bool pictured = pictures.lower_bound(trial.index - trial.part) != pictures.end();
  if (verdict.status == Status::kMismatch && !pictured) {
    if (std::optional<Picture> picture = PictureOf(question, expected, outputs))
      pictures.emplace(trial.index, std::move(*picture));
  }
  // With stored outputs, the graph has not been through the reference.
  if (question.stored) return;
  if (const int64_t length = SumLength(question.graph, expected.outputs[0]); length > 0)
    terms[trial.index] = length;
  if (!trial.special && verdict.figures->max_ulp > 0 && HasCurve(question.graph)) {
    // The radii only say which elements are open.
    Estimate y = expected.outputs[0];
    if (verdict.figures->open == 0) y.radius.reset();
    AddToCurve(question, y, outputs[0], curve ? *curve : curve.emplace());
  }
}

}  // namespace oprig
