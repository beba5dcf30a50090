// The bridge to ONNX Runtime and its execution providers. It is given the ONNX model as it is.
#include <cstdio>
#include <cstdlib>
#include <map>

#include "bridges/onnxruntime/provider_choice.h"
#include "bridges/onnxruntime/session/runtime.h"
#include "bridges/sdk/quick_start.h"

namespace oprig::ort {
namespace {

// Nothing for `auto`.
std::optional<GraphOptimizationLevel> ParseLevel(const std::string& name) {
  if (name == "auto") return std::nullopt;
  const std::map<std::string, GraphOptimizationLevel> levels = {{"none", ORT_DISABLE_ALL},
                                                                {"basic", ORT_ENABLE_BASIC},
                                                                {"extended", ORT_ENABLE_EXTENDED},
                                                                {"all", ORT_ENABLE_ALL}};
  Require(levels.contains(name), "option 'optimize' is auto, none, basic, extended or all, not '",
          name, "'");
  return levels.at(name);
}

// A single op goes to its own kernel untouched. Below `extended` nothing is fused with an
// activation, and an op between DequantizeLinear and QuantizeLinear runs in float.
GraphOptimizationLevel LevelFor(const Graph& graph) {
  return graph.nodes.size() > 1 || graph.IsQuantised() ? ORT_ENABLE_EXTENDED : ORT_DISABLE_ALL;
}

// The CPU provider has no float16 kernel for these. Mostly it casts to float32, but at the very
// opset of a function body it runs that, and stores each step in float16. HardSwish's body calls
// HardSigmoid, whose own is of opset 18.
bool RunsInHalfSteps(const Graph& graph) {
  const auto expanded = [&](const Node& node) {
    return node.domain.empty() && ((node.op == "AffineGrid" && graph.opset == 20) ||
                                   (node.op == "HardSwish" && graph.opset == 18));
  };
  const auto in_half = [&](const Node& node) {
    const auto result = [&](const Value& value) {
      return value.dtype == DType::kFloat16 && value.name == node.outputs.at(0);
    };
    return expanded(node) && (std::ranges::any_of(graph.outputs, result) ||
                              std::ranges::any_of(graph.intermediates, result));
  };
  return std::ranges::any_of(graph.nodes, in_half);
}

class OnnxRuntime : public sdk::Bridge {
 public:
  DeviceFacts Open(sdk::Options& options) override {
    const auto threads = options.Get<int64_t>("threads", 1);
    const auto optimize = options.Get<std::string>("optimize", "auto");
    level_ = ParseLevel(optimize);
    Require(threads >= 1 && threads <= 1024, "option 'threads' is from 1 to 1024");

    const auto custom_ops = options.Get<std::string>("custom_ops", "");
    const ProviderChoice choice(options);
    options.RejectUnread();

    DeviceFacts facts = {.runtime = "ONNX Runtime",
                         .version = OrtGetApiBase()->GetVersionString(),
                         .details = {{"optimize", optimize}, {"threads", std::to_string(threads)}},
                         .wants_onnx = true,
                         .dynamic_shapes = true};
    runtime_ = std::make_unique<Runtime>(static_cast<int>(threads));
    choice.Apply(*runtime_, facts);
    on_cpu_provider_ = facts.details.at("provider") == "CPU";
    if (!custom_ops.empty()) {
      runtime_->LoadCustomOps(custom_ops);
      facts.details["custom_ops"] = custom_ops;
    }
    return facts;
  }

  std::unique_ptr<sdk::Program> Build(const Graph& graph) override {
    auto program = runtime_->Build(graph, level_.value_or(LevelFor(graph)));
    if (on_cpu_provider_ && RunsInHalfSteps(graph)) program->numerics.compute = kFloat16Format;
    return program;
  }

 private:
  std::optional<GraphOptimizationLevel> level_;
  bool on_cpu_provider_ = false;
  std::unique_ptr<Runtime> runtime_;
};

}  // namespace
}  // namespace oprig::ort

int main(int /*argc*/, char** argv) {
  auto bridge = std::make_unique<oprig::ort::OnnxRuntime>();
  const int code = oprig::sdk::ServeQuickly(*bridge, argv);
  bridge.reset();
  // The runtime's static destructors free its schemas, which takes a third as long as its start.
  std::fflush(nullptr);
  std::_Exit(code);
}
