#include "harness/import/tracer.h"

#include <unordered_map>

#include "core/elements.h"
#include "harness/import/inference.h"
#include "harness/import/model_inputs.h"
#include "harness/import/upgrade.h"

namespace oprig {
namespace {

// Functions that call one another can make a small file stand for any number of nodes.
constexpr size_t kMaxNodes = 1'000'000;
constexpr int kMaxDepth = 64;

// The names of one graph, or of one call of a function.
struct Scope {
  const ModelGraph& graph;
  // A branch sees the names around it.
  const Scope* outer = nullptr;
  // Goes before the names of its nodes.
  std::string prefix;
  // The caller's, in a function.
  Attributes attrs;
  int depth = 0;
  // Null for an input that the caller left out.
  std::unordered_map<std::string, Edge*> edges;
  std::unordered_map<std::string_view, const ValueInfo*> declared;

  Edge* Find(const std::string& name, const std::string& reader) const {
    if (name.empty()) return nullptr;
    if (const auto found = edges.find(name); found != edges.end()) return found->second;
    Require(outer != nullptr, "'", reader, "' reads '", name,
            "', which is no input, no weight and no output of an earlier node");
    return outer->Find(name, reader);
  }

  void Define(const std::string& name, Edge* edge) {
    Require(name.empty() || edges.emplace(name, edge).second, "there are two tensors '", name, "'");
  }
};

class Tracer {
 public:
  Tracer(const ModelFile& model, const ImportOptions& options) : model_(model), options_(options) {}

  Trace Run() && {
    ModelInputs inputs = BindInputs(model_.graph, options_);
    sizes_ = std::move(inputs.sizes);
    Scope scope{model_.graph};
    for (Edge& input : inputs.edges) Add(std::move(input), scope);
    for (Edge* output : Walk(scope)) {
      if (output != nullptr) output->leaves_model = true;
    }
    return std::move(trace_);
  }

 private:
  Edge* Add(Edge edge, Scope& scope) {
    Edge& added = trace_.edges.emplace_back(std::move(edge));
    scope.Define(added.name, &added);
    return &added;
  }

  void AddWeight(const std::string& name, const Weight& weight, Scope& scope) {
    Add({.name = name,
         .dtype = weight.dtype,
         .shape = weight.shape,
         .unknown = weight.gap,
         .constant = true,
         .computable = weight.gap.empty(),
         .load = weight.load},
        scope);
  }

  // Returns the graph's outputs.
  std::vector<Edge*> Walk(Scope& scope) {
    Require(scope.depth <= kMaxDepth, "its functions call themselves, or nest more than ",
            kMaxDepth, " deep");
    for (const auto* values : {&scope.graph.outputs, &scope.graph.intermediates}) {
      for (const ValueInfo& value : *values) scope.declared[value.name] = &value;
    }
    for (const Weight& weight : scope.graph.weights) AddWeight(weight.name, weight, scope);
    for (const ModelNode& node : scope.graph.nodes) Visit(node, scope);
    std::vector<Edge*> outputs;
    outputs.reserve(scope.graph.outputs.size());
    for (const ValueInfo& output : scope.graph.outputs)
      outputs.push_back(scope.Find(output.name, "the graph's output"));
    return outputs;
  }

  void Visit(const ModelNode& source, Scope& scope) {
    Require(++visited_ <= kMaxNodes, "it has more than ", kMaxNodes, " nodes");
    Step step{.node = source.node, .opset = model_.opset};
    Node& node = step.node;
    Require(!node.outputs.empty(), "a ", node.op, " has no output");
    step.name = scope.prefix + (source.name.empty() ? node.outputs.front() : source.name);
    if (source.constant) return AddWeight(node.outputs.front(), *source.constant, scope);
    for (const auto& [name, theirs] : source.references) {
      if (scope.attrs.contains(theirs)) node.attrs[name] = scope.attrs.at(theirs);
    }
    for (std::string& name : node.inputs) {
      if (step.inputs.emplace_back(scope.Find(name, step.name)) == nullptr) name.clear();
    }
    if (std::optional<Scope> inner = BodyOf(source, step, scope)) {
      const std::vector<Edge*> results = Walk(*inner);
      Require(node.outputs.size() <= results.size(), step.Title(),
              " has more outputs than its body");
      for (size_t i = 0; i < node.outputs.size(); ++i) scope.Define(node.outputs[i], results[i]);
    } else {
      step.skipped = source.gap;
      AddStep(std::move(step), scope);
    }
  }

  // What stands for the node: its function, or the branch of an If whose condition is known.
  std::optional<Scope> BodyOf(const ModelNode& source, const Step& step, const Scope& scope) const {
    if (const auto found = model_.functions.find(source.function);
        found != model_.functions.end()) {
      const ModelFunction& function = found->second;
      Scope inner{function.body, nullptr, step.name + "/", step.node.attrs, scope.depth + 1};
      inner.attrs.insert(function.defaults.begin(), function.defaults.end());
      Require(step.inputs.size() <= function.body.inputs.size(), step.Title(),
              " has more inputs than its function");
      for (size_t i = 0; i < function.body.inputs.size(); ++i)
        inner.Define(function.body.inputs[i].name,
                     i < step.inputs.size() ? step.inputs[i] : nullptr);
      return inner;
    }
    const Edge* condition = step.Is({"If"}) ? step.Input(0) : nullptr;
    if (condition == nullptr || !condition->computable) return std::nullopt;
    Require(condition->dtype == DType::kBool && SizeOf(condition->shape) == 1, step.Title(),
            " needs one bool");
    const char* taken = ToInts(ValueOf(*condition)).front() != 0 ? "then_branch" : "else_branch";
    Require(source.bodies.contains(taken), step.Title(), " has no ", taken);
    return Scope{*source.bodies.at(taken), &scope, scope.prefix, scope.attrs, scope.depth + 1};
  }

  void AddStep(Step made, Scope& scope) {
    made.index = trace_.steps.size();
    Step& step = trace_.steps.emplace_back(std::move(made));
    Strings& outputs = step.node.outputs;
    while (outputs.size() > 1 && outputs.back().empty()) outputs.pop_back();
    for (const std::string& name : outputs) {
      step.outputs.push_back(
          name.empty() ? nullptr : Add({.name = name, .unknown = "?", .source = &step}, scope));
    }
    const std::vector<Edge*> results = step.outputs;
    std::string cause = Infer(step);
    for (Edge* input : step.inputs) {
      // A shape is not read from the tensor's elements.
      if (input != nullptr && !step.Is({"Shape", "Size"})) input->readers.push_back(&step);
    }
    if (cause.empty()) cause = Cat("the shape of the result of ", step.Title(), " is not known");
    for (Edge* output : results) {
      if (output != nullptr && !output->unknown.empty()) TakeDeclared(*output, cause, scope);
    }
  }

  // Says in the step why it is skipped. Returns why an input is unknown, if one is.
  std::string Infer(Step& step) {
    const auto unknown = std::ranges::find_if(
        step.inputs, [](const Edge* input) { return input != nullptr && !input->unknown.empty(); });
    const std::string cause = unknown == step.inputs.end() ? "" : (*unknown)->unknown;
    try {
      SupportedIf(step.node.domain.empty(), "the reference has no ops of the domain '",
                  step.node.domain, "'");
      Require(step.opset > 0, "the model names no opset for it");
      Upgrade(step, trace_);
      SupportedIf(step.skipped.empty(), step.skipped);
      SupportedIf(cause.empty(), cause);
      inference_.Complete(step);
    } catch (const Unsupported& gap) {
      step.skipped = gap.what();
    } catch (const InvalidInput& error) {
      Require(options_.skip_invalid, step.Title(), ": ", error.what(),
              "\n(check the sizes that you gave; --skip-invalid leaves such nodes out)");
      step.skipped = Cat("it is invalid: ", error.what());
    }
    return cause;
  }

  void TakeDeclared(Edge& edge, const std::string& cause, const Scope& scope) const {
    edge.unknown = cause;
    const auto found = scope.declared.find(edge.name);
    if (found == scope.declared.end()) return;
    const std::optional<DType> dtype = found->second->dtype;
    const std::optional<Shape> shape = ShapeAt(*found->second, sizes_);
    if (!dtype || !shape || std::ssize(*shape) > kMaxRank) return;
    if (std::ranges::any_of(*shape, [](int64_t dim) { return dim > kMaxElements; })) return;
    edge.dtype = *dtype;
    edge.shape = *shape;
    edge.unknown.clear();
  }

  const ModelFile& model_;
  const ImportOptions& options_;
  std::map<std::string, int64_t> sizes_;
  Inference inference_;
  Trace trace_;
  size_t visited_ = 0;
};

}  // namespace

Trace TraceModel(const ModelFile& model, const ImportOptions& options) {
  return Tracer(model, options).Run();
}

}  // namespace oprig
