#include "harness/judge/judge.h"

#include <algorithm>

namespace oprig {
namespace {

bool AllOpen(const Figures& figures) {
  return figures.elements > 0 && figures.open == figures.elements;
}

}  // namespace

Verdict JudgeOutput(const Question& question, const reference::Evaluation& expected,
                    size_t position, const Tensor& actual) {
  if (!expected.open.empty())
    return {Status::kInconclusive, {}, {"the case is open: " + expected.open}};
  const reference::Estimate& estimate = expected.outputs[position];
  if (actual.dtype() != estimate.dtype || actual.shape() != estimate.shape()) {
    return {Status::kMismatch,
            {},
            {Cat(question.graph.outputs[position].name, " has the wrong ",
                 actual.dtype() != estimate.dtype ? "type: " : "shape: ",
                 Describe(actual.dtype(), actual.shape()), ", expected ",
                 Describe(estimate.dtype, estimate.shape()))}};
  }
  const Figures figures = Compare(estimate, actual);
  if (figures.wrong > 0)
    return {Status::kMismatch, figures, Diagnose(question, position, estimate, actual)};
  if (AllOpen(figures)) {
    return {Status::kInconclusive,
            figures,
            {"every element is open: " + Join(expected.open_reasons, "; ")}};
  }
  if (IsLoose(estimate)) {
    return {Status::kInconclusive,
            figures,
            {"the declared arithmetic allows errors of over a quarter of the values' size"}};
  }
  return {Status::kPass, figures};
}

void Combine(Verdict& all, Verdict one) {
  if (one.figures) (all.figures ? *all.figures : all.figures.emplace()).Merge(*one.figures);
  if (one.status > all.status) all.diagnosis = std::move(one.diagnosis);
  all.status = std::max(all.status, one.status);
}

Verdict Judge(const Question& question, const reference::Evaluation& expected,
              std::span<const Tensor> outputs) {
  if (outputs.size() != expected.outputs.size()) {
    return {
        Status::kMismatch,
        {},
        {Cat("wrong number of outputs: ", outputs.size(), ", expected ", expected.outputs.size())}};
  }
  Verdict all;
  for (size_t i = 0; i < outputs.size(); ++i)
    Combine(all, JudgeOutput(question, expected, i, outputs[i]));
  return all;
}

const TrialVerdict& Settle(std::vector<TrialVerdict>& trials) {
  const bool judged = std::ranges::any_of(trials, [](const TrialVerdict& t) {
    return !t.special && t.verdict.status == Status::kPass;
  });
  for (TrialVerdict& trial : trials) {
    Verdict& verdict = trial.verdict;
    if (!judged || verdict.status != Status::kInconclusive) continue;
    verdict.status =
        !verdict.figures || AllOpen(*verdict.figures) ? Status::kSkipped : Status::kPass;
    verdict.diagnosis.clear();
  }
  return *std::ranges::max_element(trials, {},
                                   [](const TrialVerdict& t) { return t.verdict.status; });
}

}  // namespace oprig
