#include "harness/import/model_inputs.h"

#include <charconv>
#include <set>

#include "harness/cases/tensor_file.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

using Sizes = std::map<std::string, int64_t>;

int64_t ParseSize(std::string_view text, std::string_view option) {
  int64_t size = -1;
  const char* end = std::from_chars(text.begin(), text.end(), size).ptr;
  Require(end == text.end() && size >= 0 && size <= kMaxElements, option,
          " takes whole numbers from 0 to ", kMaxElements, ", not '", text, "'");
  return size;
}

Shape ParseShape(const std::string& text) {
  Shape shape;
  if (text == "scalar") return shape;
  std::istringstream dims(text + "x");
  for (std::string dim; std::getline(dims, dim, 'x');) shape.push_back(ParseSize(dim, "--shape"));
  Require(std::ssize(shape) <= kMaxRank, "--shape takes up to ", kMaxRank, " dimensions");
  return shape;
}

// Each NAME=VALUE, by its name. A name or a path may have a '=' of its own. With `only`, the name
// may be left out.
std::map<std::string, std::string> Assignments(const Strings& given, std::string_view option,
                                               const Strings& names, const std::string& only = "") {
  std::map<std::string, std::string> values;
  for (const std::string& text : given) {
    std::string name;
    for (const std::string& known : names) {
      if (known.size() > name.size() && text.starts_with(known + "=")) name = known;
    }
    const size_t mark = text.find('=');
    const bool bare = name.empty() && mark == std::string::npos && !only.empty();
    Require(bare || mark != std::string::npos, option, " takes NAME=VALUE, not '", text, "'");
    Require(bare || !name.empty(), option, ": the model has no '", text.substr(0, mark), "'",
            Suggest(text.substr(0, mark), names));
    const bool fresh =
        values.emplace(bare ? only : name, bare ? text : text.substr(name.size() + 1)).second;
    Require(fresh, option, " gives '", bare ? only : name, "' twice");
  }
  return values;
}

Sizes GivenSizes(const ModelGraph& graph, const Strings& given) {
  std::set<std::string> names;
  for (const auto* values : {&graph.inputs, &graph.intermediates, &graph.outputs}) {
    for (const ValueInfo& value : *values) names.insert(value.dims.begin(), value.dims.end());
  }
  names.erase("");
  Sizes sizes;
  for (const auto& [name, size] : Assignments(given, "--dim", {names.begin(), names.end()}))
    sizes[name] = ParseSize(size, "--dim");
  return sizes;
}

void LearnSizes(const ValueInfo& declared, const Edge& edge, Sizes& sizes) {
  declared.Check(edge.dtype, edge.shape);
  for (size_t i = 0; i < declared.dims.size(); ++i) {
    if (declared.dims[i].empty()) continue;
    const int64_t size = sizes.emplace(declared.dims[i], edge.shape[i]).first->second;
    Require(size == edge.shape[i], "'", declared.dims[i], "' is ", size, ", but ", edge.shape[i],
            " in '", declared.name, "'");
  }
}

// The options that would settle its shape.
void AddMissing(const ValueInfo& input, const Sizes& sizes, Strings& missing) {
  const auto add = [&](const std::string& option) {
    if (std::ranges::count(missing, option) == 0) missing.push_back(option);
  };
  bool unnamed = !input.shape;
  Strings pattern;
  for (size_t i = 0; input.shape && i < input.dims.size(); ++i) {
    const int64_t dim = (*input.shape)[i];
    pattern.push_back(dim < 0 ? "N" : std::to_string(dim));
    unnamed |= dim < 0 && input.dims[i].empty();
  }
  if (unnamed)
    return add("--shape " +
               ShellQuoted(input.name + "=" + (input.shape ? Join(pattern, "x") : "NxN")));
  for (const std::string& name : input.dims) {
    if (!name.empty() && !sizes.contains(name)) add("--dim " + ShellQuoted(name + "=N"));
  }
}

}  // namespace

std::optional<Shape> ShapeAt(const ValueInfo& declared, const Sizes& sizes) {
  std::optional<Shape> shape = declared.shape;
  for (size_t i = 0; shape && i < shape->size(); ++i) {
    const auto named = sizes.find(declared.dims[i]);
    if (named != sizes.end()) (*shape)[i] = named->second;
    if ((*shape)[i] < 0) return std::nullopt;
  }
  return shape;
}

ModelInputs BindInputs(const ModelGraph& graph, const ImportOptions& options) {
  std::set<std::string_view> defaults;
  for (const Weight& weight : graph.weights) defaults.insert(weight.name);
  Strings needed;
  for (const ValueInfo& input : graph.inputs) {
    if (!defaults.contains(input.name)) needed.push_back(input.name);
  }
  const std::string only = needed.size() == 1 ? needed.front() : "";
  const auto files = Assignments(options.inputs, "--input", needed, only);
  const auto shapes = Assignments(options.shapes, "--shape", needed, only);

  ModelInputs bound{GivenSizes(graph, options.dims)};
  std::vector<std::pair<const ValueInfo*, size_t>> unshaped;
  for (const ValueInfo& input : graph.inputs) {
    if (defaults.contains(input.name)) continue;
    Edge& edge = bound.edges.emplace_back(Edge{input.name, input.dtype.value_or(DType::kFloat32)});
    if (!input.dtype) {
      edge.unknown = Cat("the input '", input.name, "' is no tensor of numbers");
    } else if (!files.empty()) {
      Require(files.contains(input.name), "with --input, '", input.name, "' needs one too");
      Require(shapes.empty(), "with --input, the files have the shapes, so leave --shape out");
      const Tensor& value = edge.value.emplace(OpenTensorFile(files.at(input.name)).load());
      edge.dtype = value.dtype();
      edge.shape = value.shape();
      edge.computable = true;
      LearnSizes(input, edge, bound.sizes);
    } else if (shapes.contains(input.name)) {
      edge.shape = ParseShape(shapes.at(input.name));
      LearnSizes(input, edge, bound.sizes);
    } else {
      unshaped.emplace_back(&input, bound.edges.size() - 1);
    }
  }
  Strings missing;
  for (const auto& [input, index] : unshaped) {
    const std::optional<Shape> shape = ShapeAt(*input, bound.sizes);
    if (!shape) AddMissing(*input, bound.sizes, missing);
    bound.edges[index].shape = shape.value_or(Shape{});
  }
  Require(missing.empty(), "the model leaves sizes open; add ", Join(missing, " "),
          ", with a number for each N");
  for (const Edge& edge : bound.edges) ElementCount(edge.shape);
  return bound;
}

}  // namespace oprig
