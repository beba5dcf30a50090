#include "harness/explain/revisit.h"

#include "core/file.h"
#include "harness/launch/installation.h"
#include "harness/onnx/onnx.h"

namespace oprig {
namespace {

constexpr const char* kChanged = "the case has changed since the report was written (run it again)";

}  // namespace

std::vector<StoredResult> ChooseResults(std::vector<StoredResult> results,
                                        const std::string& device) {
  std::vector<std::string> names(results.size());
  std::ranges::transform(results, names.begin(), &StoredResult::device);
  const bool any_failed = !std::ranges::all_of(results, &StoredResult::expected);
  std::erase_if(results, [&](const StoredResult& r) {
    return device.empty() ? any_failed && r.expected : r.device != device;
  });
  Require(!results.empty(), "the report has no device '", device, "'", Suggest(device, names));
  return results;
}

// One path may have gone, or be faulty by now, while another still has the case.
std::map<std::string, CaseEntry> FindAgain(const std::vector<std::string>& paths,
                                           std::set<std::string> ids) {
  std::map<std::string, CaseEntry> found;
  std::string reasons;
  for (const std::string& path : paths) {
    if (ids.empty()) break;
    try {
      const Selection selection{.filters = {ids.size() == 1 ? *ids.begin() : "*"}};
      for (CaseEntry& entry : FindCases({path}, selection, ShareFolder() / "cases").All()) {
        if (auto id = ids.extract(entry.id)) found.emplace(std::move(id.value()), std::move(entry));
      }
    } catch (const InvalidInput& error) {
      reasons += Cat("\n  ", error.what());
    }
  }
  if (ids.empty()) return found;
  throw InvalidInput(Cat(*ids.begin(), ": the case is no longer in ", Join(paths),
                         " (if it has moved, run this where that path leads to it)", reasons));
}

std::vector<Tensor> KeptOutputs(const StoredResult& result) {
  std::vector<Tensor> outputs;
  outputs.reserve(result.outputs.size());
  for (const std::filesystem::path& file : result.outputs)
    outputs.push_back(ReadOnnxTensor(ReadFile(file)).tensor);
  return outputs;
}

void RequireTrial(PreparedCase& prepared, const StoredResult& result) {
  Require(result.trial < prepared.Plans().size(), kChanged);
}

// Another machine's reference may round a few ends of ranges the other way, and a report counts all
// the parts of a trial.
void RequireSameVerdict(const StoredResult& result, const Question& question,
                        const reference::Evaluation& expected, std::span<const Tensor> outputs) {
  const std::optional<double> wrong = result.Figure("wrong");
  if (!wrong || outputs.size() != expected.outputs.size()) return;
  const std::optional<Figures> now = Judge(question, expected, outputs).figures;
  Require(now && static_cast<double>(now->wrong) <= *wrong * 1.01 + 1, kChanged);
}

}  // namespace oprig
