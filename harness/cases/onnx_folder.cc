#include "harness/cases/onnx_folder.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/file.h"
#include "harness/onnx/mapped_file.h"
#include "harness/onnx/onnx.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

template <typename Parser>
auto Parse(const fs::path& file, const Parser& parse) {
  std::string bytes = ReadFile(file, INT32_MAX);
  try {
    RefuseLfsPointer(bytes);
    return parse(std::move(bytes), file.parent_path());
  } catch (const InvalidInput& error) {
    throw InvalidInput(Cat(file.string(), ": ", error.what()));
  }
}

// A test_data_set_N, listed once.
class SetFolder {
 public:
  explicit SetFolder(const fs::path& path) : path_(path) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path))
      names_.insert(entry.path().filename());
  }

  const fs::path& path() const { return path_; }

  // Nothing if there is no such file.
  std::optional<fs::path> Find(const char* kind, size_t number) const {
    const std::string name = NameOf(kind, number);
    return names_.contains(name) ? std::optional(path_ / name) : std::nullopt;
  }

  // A file that nothing reads would pass for checked.
  void RefuseLeftovers(const char* kind, size_t count) const {
    std::set<std::string> left = names_;
    for (size_t i = 0; i < count; ++i) left.erase(NameOf(kind, i));
    for (const std::string& name : left) {
      Require(!name.starts_with(kind) || !name.ends_with(".pb"), path_.native(), "/", name,
              " is left over: the model has no place for it, or a lower number is missing");
    }
  }

 private:
  static std::string NameOf(const char* kind, size_t number) {
    return kind + std::to_string(number) + ".pb";
  }

  const fs::path& path_;
  std::set<std::string> names_;
};

// The input that each file is for. That is the one it names, if they all name different ones. Else
// they go in order to the inputs that have no default or, if there is a file for each, to all.
Strings Bind(const std::vector<NamedTensor>& files, const OnnxModel& model) {
  Strings all;
  for (const ValueInfo& input : model.inputs) all.push_back(input.name);
  Strings named;
  for (const NamedTensor& file : files) {
    if (std::ranges::count(all, file.name) > 0 && std::ranges::count(named, file.name) == 0)
      named.push_back(file.name);
  }
  if (named.size() == files.size()) return named;
  if (all.size() == files.size()) return all;
  Strings needed;
  for (const Value& input : model.graph.inputs) {
    if (!input.constant) needed.push_back(input.name);
  }
  return needed;
}

std::vector<InputSource> ReadInputs(const SetFolder& folder, const OnnxModel& model) {
  std::vector<NamedTensor> files;
  while (const std::optional<fs::path> file = folder.Find("input_", files.size()))
    files.push_back(Parse(*file, ReadOnnxTensor));
  const Strings names = Bind(files, model);
  std::map<std::string_view, Tensor> given;
  for (size_t i = 0; i < std::min(names.size(), files.size()); ++i)
    given.emplace(names[i], files[i].tensor);
  folder.RefuseLeftovers("input_", std::min(names.size(), files.size()));

  std::vector<InputSource> sources;
  for (const Value& input : model.graph.inputs) {
    const auto file = given.find(input.name);
    const bool constant = file == given.end();
    const std::optional<Tensor> data = constant ? input.constant : file->second;
    if (!data)
      throw InvalidInput(Cat(folder.path().native(), " has no file for '", input.name, "'"));
    const auto declared = std::ranges::find(model.inputs, input.name, &ValueInfo::name);
    if (declared != model.inputs.end()) declared->Check(data->dtype(), data->shape());
    sources.push_back({constant, data});
  }
  return sources;
}

DataSet ReadDataSet(const SetFolder& folder, const OnnxModel& model) {
  DataSet data{.inputs = ReadInputs(folder, model)};
  folder.RefuseLeftovers("output_", model.outputs.size());
  for (size_t i = 0; i < model.outputs.size(); ++i) {
    OutputClaim& claim = data.outputs.emplace_back();
    claim.check = [declared = model.outputs[i]](const Value& y) {
      declared.Check(y.dtype, y.shape);
    };
    if (const std::optional<fs::path> file = folder.Find("output_", i))
      claim.expected = [file = *file](const Value&) { return Parse(file, ReadOnnxTensor).tensor; };
  }
  return data;
}

}  // namespace

bool IsOnnxFolder(const fs::path& folder) { return fs::is_regular_file(folder / "model.onnx"); }

Case ReadOnnxFolder(const fs::path& folder, std::string id) {
  OnnxModel model = Parse(folder / "model.onnx", ReadOnnxModel);
  Case result{std::move(id)};
  std::vector<fs::path> sets;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with("test_data_set_"))
      sets.push_back(entry.path());
  }
  Require(!sets.empty(), "there is no test_data_set_0 beside model.onnx");
  std::ranges::sort(sets);
  for (const fs::path& set : sets) {
    result.data_sets.push_back(ReadDataSet(SetFolder(set), model));
    if (sets.size() > 1) result.data_sets.back().name = set.filename();
  }
  result.graph = std::move(model.graph);
  // Each data set says which inputs are constant, as its files may override initialisers.
  for (Value& input : result.graph.inputs) input.constant.reset();
  return result;
}

}  // namespace oprig
