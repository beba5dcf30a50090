#include "harness/cases/onnx_folder.h"

#include <algorithm>

#include "core/file.h"
#include "harness/onnx/onnx.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

template <typename Parser>
auto Parse(const fs::path& file, const Parser& parse) {
  std::string bytes = ReadFile(file);
  try {
    return parse(std::move(bytes));
  } catch (const InvalidInput& error) {
    throw InvalidInput(Cat(file.string(), ": ", error.what()));
  }
}

fs::path Numbered(const fs::path& folder, const char* kind, size_t number) {
  return folder / (kind + std::to_string(number) + ".pb");
}

DataSet ReadDataSet(const fs::path& folder, const Graph& graph) {
  DataSet data;
  size_t next = 0;
  for (const Value& input : graph.inputs) {
    data.inputs.push_back({input.constant.has_value(),
                           input.constant
                               ? *input.constant
                               : Parse(Numbered(folder, "input_", next++), ReadOnnxTensor)});
  }
  for (size_t i = 0; i < graph.outputs.size(); ++i) {
    OutputClaim& claim = data.outputs.emplace_back();
    const fs::path file = Numbered(folder, "output_", i);
    if (fs::exists(file))
      claim.expected = [file](const Value&) { return Parse(file, ReadOnnxTensor); };
  }
  return data;
}

}  // namespace

bool IsOnnxFolder(const fs::path& folder) { return fs::is_regular_file(folder / "model.onnx"); }

Case ReadOnnxFolder(const fs::path& folder, std::string id) {
  Case result{std::move(id), Parse(folder / "model.onnx", ReadOnnxModel)};
  std::vector<fs::path> sets;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with("test_data_set_"))
      sets.push_back(entry.path());
  }
  Require(!sets.empty(), "there is no test_data_set_0 beside model.onnx");
  std::ranges::sort(sets);
  for (const fs::path& set : sets) {
    result.data_sets.push_back(ReadDataSet(set, result.graph));
    if (sets.size() > 1) result.data_sets.back().name = set.filename();
  }
  return result;
}

}  // namespace oprig
