#include "harness/judge/judge.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/elements.h"
#include "harness/judge/diagnosis/diagnosis.h"
#include "harness/judge/strict.h"
#include "harness/judge/survey.h"
#include "reference/quantisation.h"

namespace oprig {
namespace {

using reference::Estimate;

bool AllOpen(const Figures& figures) {
  return figures.elements > 0 && figures.open == figures.elements;
}

// Steps count from the lowest one, so their squares say little; the real values' do.
void MeasureReals(const Quantisation& quant, const Estimate& steps, const Estimate& real,
                  const Tensor& actual, Figures& figures) {
  const auto dequantised = [&, parameters =
                                   reference::StepsOf(quant, actual.shape())](const Estimate& x) {
    return reference::Dequantised({{}, false}, x, parameters);
  };
  const Tensor got = dequantised(reference::Exactly(actual)).value;
  const auto power = [&](Estimate reference) {
    reference.dtype = DType::kFloat64;
    return Compare(reference, got).power;
  };
  figures.power = power(dequantised(steps));
  figures.against_float = power(real);
}

std::optional<Finding> CheckBits(const Question& question, DType dtype, const Figures& figures) {
  // With fewer, one value that happens to be small decides the figure.
  constexpr double kFewestElements = 16;
  const auto floor = question.min_bits.find(dtype);
  const std::optional<double> bits = figures.bits();
  if (floor == question.min_bits.end() || !bits || *bits >= floor->second ||
      figures.power.count < kFewestElements)
    return std::nullopt;
  return Finding{"precision",
                 fmt::format("it has {:.1f} mantissa bits, and the device's min_bits is {}", *bits,
                             floor->second)};
}

// On a function's tail, a variant's few u may be more than the values. That is the accuracy which
// the op is held to, and not a lack of precision in the case.
bool IsLooseWithoutVariants(const Question& question, size_t position) {
  if (question.numerics.strict) return true;
  Graph graph = question.graph;
  Numerics strict = question.numerics;
  strict.strict = true;
  try {
    return IsLoose(reference::Evaluate(graph, question.inputs, strict).outputs.at(position));
  } catch (const Unsupported&) {
    return true;
  }
}

}  // namespace

Verdict JudgeOutput(const Question& question, const reference::Evaluation& expected,
                    size_t position, const Tensor& actual) {
  if (!expected.open.empty())
    return {Status::kInconclusive, {}, {"the case is open: " + expected.open}};
  const Estimate& derived = expected.outputs[position];
  if (actual.dtype() != derived.dtype || actual.shape() != derived.shape()) {
    return DiagnoseForm(question, position, actual);
  }
  const bool fixed = IsFixed(question, derived);
  const Estimate estimate = HeldTo(question, derived);
  const Value& output = question.graph.outputs[position];
  const std::optional<Estimate>& real = expected.reals[position];
  const Survey survey = TakeSurvey(estimate, actual, HasScatter(estimate));
  Figures figures = survey.figures;
  if (real && output.quant) MeasureReals(*output.quant, estimate, *real, actual, figures);
  const Failure failure{question, position, estimate, real, actual, figures};
  if (figures.wrong > 0) return Diagnose(failure);
  if (const std::optional<Finding> finding = CheckScatter(estimate, survey.moments))
    return Diagnose(failure, finding);
  if (const std::optional<Finding> finding = CheckBits(question, actual.dtype(), figures)) {
    return {Status::kMismatch,
            figures,
            {Cat(output.name, " is in range, but ", finding->text)},
            {finding->cause},
            true};
  }
  if (const auto finding = question.numerics.strict ? CheckStrictly(question.graph, derived, actual)
                                                    : std::nullopt) {
    return {Status::kMismatch, figures, {output.name + finding->text}, {finding->cause}, true};
  }
  if (AllOpen(figures)) {
    const std::string why = expected.open_reasons.empty() ? "rounding errors leave no bound on them"
                                                          : Join(expected.open_reasons, "; ");
    return {
        Status::kInconclusive, figures, {Cat("every element of ", output.name, " is open: ", why)}};
  }
  // Zeros have no size to hold a tolerance against.
  if (!survey.IsSurelySharp() && IsLoose(estimate) &&
      (fixed ? figures.power.signal > 0 : IsLooseWithoutVariants(question, position))) {
    return {Status::kInconclusive,
            figures,
            {Cat(fixed ? "the tolerance" : "the declared arithmetic",
                 " allows errors of over a quarter of the values' size")}};
  }
  return {Status::kPass, figures};
}

void Combine(Verdict& all, Verdict one) {
  std::optional<Figures> figures = all.figures;
  if (one.figures) (figures ? *figures : figures.emplace()).Merge(*one.figures);
  if (one.status > all.status) all = std::move(one);
  all.figures = figures;
}

// A part may well be all NaN, or all far out on a function's tail.
void CombineParts(Verdict& all, Verdict part) {
  for (Verdict* loose : {&all, &part}) {
    if (loose->status == Status::kInconclusive &&
        std::min(all.status, part.status) == Status::kPass) {
      *loose = {Status::kPass, loose->figures};
    }
  }
  Combine(all, std::move(part));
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
  Question asked = question;
  for (size_t i = 0; i < outputs.size(); ++i) {
    Combine(all, JudgeOutput(asked, expected, i, outputs[i]));
    asked.seek_cause &= all.status != Status::kMismatch;
  }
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
  return *std::ranges::max_element(trials, {}, [](const TrialVerdict& t) {
    return std::pair(t.verdict.status, t.verdict.explained);
  });
}

}  // namespace oprig
