// A case on the reference alone.
#include "harness/run/run_case.h"
#include "harness/run/trial_verdicts.h"

namespace oprig {
namespace {

Numerics InOwnType(const Graph& graph) {
  const DType dtype = MainType(graph);
  const bool narrow = IsFloat(dtype) && ByteSize(dtype) == 2;
  // A cast or a mixed op has more than one type of its own.
  const bool uniform = std::ranges::none_of(
      graph.outputs, [&](const Value& v) { return IsFloat(v.dtype) && v.dtype != dtype; });
  return narrow && uniform ? Numerics{.compute = FormatOf(dtype)} : Numerics{};
}

Verdict ValidateTrial(PreparedCase& prepared, size_t index) {
  const Trial& trial = prepared.TrialAt(index);
  prepared.Expected(index, {});
  const std::vector<OutputClaim>& claims = prepared.Plans()[index].data->outputs;
  Verdict all;
  for (size_t i = 0; i < claims.size(); ++i) {
    if (!claims[i].expected) continue;
    const Tensor stored = claims[i].expected(trial.graph.outputs[i]);
    const auto judge = [&](const Numerics& numerics, bool seek_cause) {
      const reference::Evaluation& expected = prepared.Expected(index, numerics);
      Question question = prepared.QuestionAt(index, numerics, kDefaultPoison);
      question.seek_cause = seek_cause;
      return JudgeOutput(question, expected, i, stored);
    };
    Verdict verdict = judge({}, false);
    if (verdict.status == Status::kMismatch) verdict = judge(InOwnType(trial.graph), true);
    // However wide the range, stored outputs that are the values themselves are confirmed.
    const std::optional<Figures>& figures = verdict.figures;
    if (verdict.status == Status::kInconclusive && figures && figures->open < figures->elements &&
        figures->max_ulp <= 1) {
      verdict = {Status::kPass, figures};
    }
    Combine(all, std::move(verdict));
  }
  if (all.status == Status::kMismatch) {
    all.status = Status::kInvalid;
    all.diagnosis.insert(all.diagnosis.begin(), "the stored outputs disagree with the reference");
  }
  return all;
}

}  // namespace

Result ValidateCase(PreparedCase& prepared) {
  return prepared.Conclude([&](Result& r) {
    const std::vector<TrialPlan>& plans = prepared.Plans();
    for (size_t i = 0; i < plans.size(); ++i) {
      Verdict verdict;
      try {
        verdict = ValidateTrial(prepared, i);
      } catch (const reference::Unsettled& doubt) {
        verdict = Open(doubt);
      }
      AddTrial(prepared, i, std::move(verdict), {}, r);
      prepared.Drop(i);
    }
  });
}

}  // namespace oprig
