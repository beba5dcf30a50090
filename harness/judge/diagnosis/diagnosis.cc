#include "harness/judge/diagnosis/diagnosis.h"

#include <fmt/format.h>

#include <numeric>

#include "core/elements.h"
#include "harness/judge/diagnosis/hypothesis.h"

namespace oprig {
namespace {

using reference::Estimate;

std::string ExpectedText(const Estimate& expected, const Element& e) {
  if (expected.value.dtype() == expected.dtype && e.low == e.high)
    return ElementText(expected.value, e.index);
  if (!(e.low < e.high)) return NumberText(e.low, expected.dtype);
  return fmt::format("{} (from {} to {})", NumberText(e.value, expected.dtype),
                     NumberText(e.low, expected.dtype), NumberText(e.high, expected.dtype));
}

// For an elementwise op this is all that it takes to try the fault by hand.
std::string InputsAt(const Question& question, const Shape& shape, int64_t index) {
  std::vector<std::string> parts;
  const Ints at = Coordinates(index, shape);
  for (size_t i = 0; i < question.inputs.size(); ++i) {
    const Tensor& input = question.inputs[i].value;
    if (!BroadcastsTo(input.shape(), shape)) return "";
    const Ints strides = BroadcastView(input.shape(), shape).strides;
    const int64_t offset = std::inner_product(at.begin(), at.end(), strides.begin(), int64_t{0});
    parts.push_back(question.graph.inputs[i].name + " = " + ElementText(input, offset));
  }
  return parts.empty() ? "" : "; there, " + Join(parts);
}

std::string WorstLine(const Failure& failure) {
  std::optional<Element> found;
  ForEachWrong(failure.expected, failure.actual, [&](const Element& element) {
    if (!found || Badness(element) > Badness(*found)) found = element;
  });
  const Element worst = found.value();
  const Shape& shape = failure.actual.shape();
  return fmt::format(
      "worst {}[{}] = {}, expected {}{}", failure.output().name,
      Join(Coordinates(worst.index, shape), ","), ElementText(failure.actual, worst.index),
      ExpectedText(failure.expected, worst), InputsAt(failure.question, shape, worst.index));
}

// Adds their causes to the verdict, and returns their texts.
std::vector<std::string> Take(const Findings& findings, Verdict& verdict) {
  std::vector<std::string> texts;
  for (const Finding& finding : findings) {
    if (!finding.cause.empty() && std::ranges::count(verdict.causes, finding.cause) == 0)
      verdict.causes.push_back(finding.cause);
    if (!finding.text.empty()) texts.push_back(finding.text);
  }
  return texts;
}

void AddWhy(const Findings& findings, Verdict& verdict) {
  for (std::string& text : Take(findings, verdict)) verdict.diagnosis.push_back(std::move(text));
  verdict.explained = !findings.empty() && !findings.front().cause.empty();
}

// Wider ranges admit many faults, so less precision is offered only where no pattern was seen.
Findings FindWhy(const Failure& failure, const std::vector<std::string>& seen) {
  const auto saw = [&](const char* cause) { return std::ranges::count(seen, cause) > 0; };
  if (saw("unwritten")) return {};
  Findings why =
      FindReading(failure.question, failure.position, failure.actual, failure.figures.open);
  if (why.empty()) why = FindPairSaturation(failure);
  if (why.empty()) why = FindBehaviour(failure);
  const bool patternless = seen.empty() || (seen.size() == 1 && saw("truncated"));
  return why.empty() && patternless ? FindPrecision(failure) : why;
}

}  // namespace

double Badness(const Element& element) {
  const double distance = std::max(element.low - element.actual, element.actual - element.high);
  const double width = element.high - element.low + 0x1p-24 * std::abs(element.value) + 0x1p-149;
  return std::isnan(distance / width) ? kInf : distance / width;
}

Verdict Diagnose(const Failure& failure, const std::optional<Finding>& overall) {
  // Patterns take 40 bytes for each element.
  constexpr int64_t kMostElements = int64_t{1} << 23;
  const std::string& name = failure.output().name;
  const bool seek = failure.question.seek_cause && failure.actual.size() <= kMostElements;
  Verdict verdict{Status::kMismatch, failure.figures};
  if (overall) {
    verdict.diagnosis = {
        Cat("every element of ", name, " is in range, but ", Join(Take({*overall}, verdict)))};
  } else {
    std::string line = fmt::format("{} of {} elements of {} wrong", failure.figures.wrong,
                                   failure.actual.size(), name);
    if (seek) {
      const Errors errors(failure);
      for (const std::string& text : Take(FindPlace(errors, name), verdict)) line += ": " + text;
      Findings what = FindValues(failure, errors);
      if (what.empty()) what = FindMoves(errors);
      for (const std::string& text : Take(what, verdict)) line += "; " + text;
    }
    verdict.diagnosis = {line, WorstLine(failure)};
  }
  // The hypotheses are judged by derived ranges, which a tolerance replaces.
  if (seek && !failure.question.tolerance) AddWhy(FindWhy(failure, verdict.causes), verdict);
  return verdict;
}

Verdict DiagnoseForm(const Question& question, size_t position, const Tensor& actual) {
  const Value& output = question.graph.outputs[position];
  const std::string cause = actual.dtype() != output.dtype ? "type" : "shape";
  Verdict verdict{
      Status::kMismatch,
      {},
      {Cat(output.name, " has the wrong ", cause, ": ", Describe(actual.dtype(), actual.shape()),
           ", expected ", Describe(output.dtype, output.shape))},
      {cause}};
  if (question.seek_cause && actual.size() > 0)
    AddWhy(FindReading(question, position, actual, 0), verdict);
  return verdict;
}

}  // namespace oprig
