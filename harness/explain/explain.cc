#include "harness/explain/explain.h"

#include <fmt/format.h>

#include "core/elements.h"
#include "core/file.h"
#include "core/poison.h"
#include "harness/explain/stored_result.h"
#include "harness/explain/views.h"
#include "harness/launch/installation.h"
#include "harness/onnx/onnx.h"

namespace oprig {
namespace {

std::vector<StoredResult> Choose(std::vector<StoredResult> results, const std::string& device) {
  std::vector<std::string> names(results.size());
  std::ranges::transform(results, names.begin(), &StoredResult::device);
  const bool any_failed = !std::ranges::all_of(results, &StoredResult::expected);
  std::erase_if(results, [&](const StoredResult& r) {
    return device.empty() ? any_failed && r.expected : r.device != device;
  });
  Require(!results.empty(), "the report has no device '", device, "'", Suggest(device, names));
  return results;
}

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
  return figures.empty() ? text : text + "  " + Join(figures) + "\n";
}

// Without the device's output, the element that has the widest range.
int64_t Widest(const reference::Estimate& expected) {
  if (!expected.radius) return 0;
  const std::vector<double> radii = ToDoubles(*expected.radius);
  return std::ranges::max_element(radii, {}, [](double r) { return r < kInf ? r : -1; }) -
         radii.begin();
}

std::string Details(PreparedCase& prepared, const StoredResult& result, const Numerics& numerics) {
  constexpr const char* kChanged =
      "the case has changed since the report was written (run it again)";
  Require(result.trial < prepared.Plans().size(), kChanged);
  const reference::Evaluation& expected = prepared.Expected(result.trial, numerics);
  Question question = prepared.QuestionAt(result.trial, numerics, kDefaultPoison);
  question.seek_cause = false;
  std::vector<Tensor> outputs;
  outputs.reserve(result.outputs.size());
  for (const std::filesystem::path& file : result.outputs)
    outputs.push_back(ReadOnnxTensor(ReadFile(file)));

  std::string text;
  if (outputs.empty())
    text = "\nThe device's outputs are kept only for mismatches, as far as there is room.\n";
  if (question.tolerance)
    text += "\nThe run had a fixed tolerance. These are the derived ranges that it replaced.\n";
  if (!outputs.empty() && !question.tolerance) {
    const auto wrong =
        std::ranges::find(result.figures, "wrong", &std::pair<std::string, double>::first);
    const std::optional<Figures> now = Judge(question, expected, outputs).figures;
    Require(!now || wrong == result.figures.end() ||
                static_cast<double>(now->wrong) <= wrong->second * 1.01 + 1,
            kChanged);
  }
  for (size_t i = 0; i < expected.outputs.size(); ++i) {
    const reference::Estimate& y = expected.outputs[i];
    const std::string& name = question.graph.outputs[i].name;
    if (y.size() == 0) continue;
    int64_t index = Widest(y);
    if (i < outputs.size() && outputs[i].dtype() == y.dtype && outputs[i].shape() == y.shape()) {
      const WorstElements worst = ShowWorst(name, y, outputs[i]);
      index = worst.index;
      text += fmt::format("\nThe worst elements of {}, {}\n{}", name, Describe(y.dtype, y.shape()),
                          worst.table);
      if (y.size() > 1 && Compare(y, outputs[i]).wrong > 0) {
        text += "\nWhere they are wrong (. none, - some, + most, # all, ? open)\n" +
                ShowMap(y, outputs[i]);
      }
    }
    text += fmt::format("\nThe range of {}\n{}", ElementName(name, y.shape(), index),
                        ShowDerivation(question, i, index));
  }
  return text;
}

}  // namespace

std::string Explain(const ExplainOptions& options) {
  const StoredCase stored = ReadStoredCase(options.report, options.case_id);
  const std::vector<StoredResult> results = Choose(stored.results, options.device);
  const std::vector<CaseEntry> entries =
      FindCases(stored.paths, {.filters = {options.case_id}}, ShareFolder() / "cases");
  const auto entry = std::ranges::find(entries, options.case_id, &CaseEntry::id);
  Require(entry != entries.end(), "the case is no longer in ", Join(stored.paths));
  PreparedCase prepared(*entry, stored.options);
  std::vector<std::string> texts;
  texts.reserve(results.size());
  for (const StoredResult& result : results) {
    texts.push_back(Heading(options.case_id, result) +
                    (result.numerics ? Details(prepared, result, *result.numerics) : ""));
  }
  return Join(texts, "\n");
}

}  // namespace oprig
