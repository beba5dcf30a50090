#include "harness/explain/explain.h"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "core/elements.h"
#include "core/poison.h"
#include "harness/explain/revisit.h"
#include "harness/explain/views.h"
#include "reference/unsettled.h"

namespace oprig {
namespace {

std::string Heading(const std::string& id, const StoredResult& result) {
  std::string status = result.status;
  std::ranges::transform(status, status.begin(), toupper);
  std::string text = fmt::format("{} {} on {}{}\n", status, id, result.device,
                                 result.probe.empty() ? "" : " (" + result.probe + " probe)");
  for (const std::string& line : result.diagnosis) text += "  " + line + "\n";
  std::vector<std::string> figures;
  figures.reserve(result.figures.size());
  for (const auto& [name, figure] : result.figures) {
    figures.push_back(fmt::format("{} {:.{}g}", name, figure,
                                  figure == std::floor(figure) || name == "cosine" ? 10 : 3));
  }
  if (!figures.empty()) text += "  " + Join(figures) + "\n";
  for (const auto& [name, note] : result.notes) {
    std::istringstream lines(note);
    for (std::string line; std::getline(lines, line);) text += Cat("  ", name, ": ", line, "\n");
  }
  return text;
}

// Without the device's output, the element that has the widest range.
int64_t Widest(const reference::Estimate& expected) {
  if (!expected.radius) return 0;
  const std::vector<double> radii = ToDoubles(*expected.radius);
  return std::ranges::max_element(radii, {}, [](double r) { return r < kInf ? r : -1; }) -
         radii.begin();
}

// What the device gave, or the stored outputs that a validation found wrong. Empty if unknown.
std::vector<Tensor> OutputsOf(PreparedCase& prepared, const StoredResult& result) {
  std::vector<Tensor> outputs = KeptOutputs(result);
  if (result.status != Name(Status::kInvalid)) return outputs;
  const Graph& graph = prepared.TrialAt(result.trial).graph;
  for (const OutputClaim& claim : prepared.Plans()[result.trial].data->outputs) {
    if (!claim.expected) break;
    outputs.push_back(claim.expected(graph.outputs[outputs.size()]));
  }
  return outputs;
}

std::string Details(PreparedCase& prepared, const StoredResult& result) {
  RequireTrial(prepared, result);
  const Numerics numerics = result.numerics.value_or(Numerics{});
  const reference::Evaluation& expected = prepared.Expected(result.trial, numerics);
  if (!expected.open.empty()) return "";
  Question question = prepared.QuestionAt(result.trial, numerics, kDefaultPoison);
  question.seek_cause = false;
  const std::vector<Tensor> outputs = OutputsOf(prepared, result);
  if (!result.outputs.empty()) RequireSameVerdict(result, question, expected, outputs);

  std::string text;
  if (outputs.empty() && !result.figures.empty() && result.status == Name(Status::kMismatch))
    text += "\nThe device's outputs are not beside the report, so only the range can be shown.\n";
  if (question.tolerance && !question.stored) {
    text += fmt::format("\nThe run had --tolerance {},{}. These are the ranges that it replaced.\n",
                        question.tolerance->relative, question.tolerance->absolute);
  }
  if (question.stored) text += "\nThe ranges are the case's 'compare' rule around its outputs.\n";
  if (question.numerics.strict) text += "\nThe run had --strict, so no variant is admitted.\n";
  for (size_t i = 0; i < expected.outputs.size(); ++i) {
    const DType dtype = expected.outputs[i].dtype;
    const reference::Estimate y =
        question.stored ? WithTolerance(expected.outputs[i], question.tolerance.value())
                        : expected.outputs[i];
    const std::string& name = question.graph.outputs[i].name;
    if (y.size() == 0) continue;
    int64_t index = Widest(y);
    const bool shown =
        i < outputs.size() && outputs[i].dtype() == dtype && outputs[i].shape() == y.shape();
    if (shown) {
      const WorstElements worst = ShowWorst(name, y, outputs[i]);
      index = worst.index;
      text += fmt::format("\nThe worst elements of {}, {}\n{}", name, Describe(dtype, y.shape()),
                          worst.table);
      if (y.size() > 1 && Compare(y, outputs[i]).wrong > 0) {
        text += "\nWhere they are wrong (. none, - some, + most, # all, ? open)\n" +
                ShowMap(y, outputs[i]);
      }
    }
    if (question.stored) continue;
    text +=
        fmt::format("\nThe range of {}{}\n{}", ElementName(name, y.shape(), index),
                    shown || !y.radius ? "" : ", the widest", ShowDerivation(question, i, index));
  }
  return text;
}

// For a user who has named no case.
[[noreturn]] void AskForCase(const std::filesystem::path& report) {
  constexpr size_t kMost = 20;
  std::set<std::string> failed;
  ReadStoredResults(report, [&](const std::string& id, bool expected) {
    if (!expected) failed.insert(id);
    return false;
  });
  Require(!failed.empty(), "CASE is required; nothing in this report is unexpected");
  std::vector<std::string> shown(failed.begin(), failed.end());
  if (shown.size() > kMost) {
    shown.resize(kMost);
    shown.push_back(Cat("and ", failed.size() - kMost, " more"));
  }
  throw InvalidInput("CASE is required; these have unexpected results:\n  " + Join(shown, "\n  "));
}

}  // namespace

std::string Explain(const ExplainOptions& options) {
  if (options.case_id.empty()) AskForCase(options.report);
  const StoredCase stored = ReadStoredCase(options.report, options.case_id);
  const std::vector<StoredResult> results = ChooseResults(stored.results, options.device);
  std::optional<CaseEntry> entry;
  std::optional<PreparedCase> prepared;
  std::vector<std::string> texts;
  texts.reserve(results.size());
  for (const StoredResult& result : results) {
    texts.push_back(Heading(options.case_id, result));
    // After a crash, say, there is nothing to hold against a range.
    const bool judged = result.status == Name(Status::kMismatch) || !result.figures.empty() ||
                        (stored.validation && !result.probe.empty());
    if (!judged) continue;
    if (!prepared) {
      entry = FindAgain(stored.paths, {options.case_id}).at(options.case_id);
      prepared.emplace(*entry, stored.options);
    }
    try {
      texts.back() += Details(*prepared, result);
    } catch (const reference::Unsettled&) {
      texts.back() += "\nThe reference has no ranges for this case.\n";
    }
  }
  return Join(texts, "\n");
}

}  // namespace oprig
