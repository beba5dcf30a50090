#include "harness/export/script.h"

#include "core/file.h"
#include "harness/export/data_files.h"
#include "harness/launch/installation.h"

namespace oprig {
namespace {

bool AnyPort(const Exhibit& exhibit, bool (*holds)(DType)) {
  const Graph& graph = exhibit.runs.back().graph;
  const auto port = [&](const Value& value) { return !value.constant && holds(value.dtype); };
  return std::ranges::any_of(graph.inputs, port) || std::ranges::any_of(graph.outputs, port);
}

std::string Source(std::string_view name) {
  return ReadFile(ShareFolder() / "reproducer" / Cat(name, ".py"));
}

// Where a function starts, and where the next thing at the top level does.
std::pair<size_t, size_t> Extent(const std::string& source, std::string_view function) {
  const size_t start = source.find(Cat("def ", function, "("));
  if (start == std::string::npos) throw std::logic_error(Cat("a script lacks ", function));
  return {start, std::min(source.find("\n\n\n", start), source.size() - 1)};
}

std::string Function(const std::string& source, std::string_view function) {
  const auto [start, end] = Extent(source, function);
  return source.substr(start, end - start);
}

}  // namespace

std::string_view RuntimeFor(const Exhibit& exhibit) {
  if (exhibit.source->blob) return "other";
  if (exhibit.result == nullptr) return "onnxruntime";
  const std::string runtime = exhibit.device != nullptr ? exhibit.device->runtime : "";
  if (runtime == "ONNX Runtime") return "onnxruntime";
  if (runtime == "OpenCV dnn") return "opencv";
  const bool packed =
      AnyPort(exhibit, [](DType dtype) { return BitSize(dtype) < 8 && dtype != DType::kBool; });
  return runtime == "OpenVINO" && !packed ? "openvino" : "other";
}

std::string ScriptFor(const Exhibit& exhibit, std::string_view runtime) {
  std::string script = Source("reproduce");
  if (runtime == "other") return script;
  const std::string source = Source(Cat("on_", runtime));
  std::string load = Function(source, "load");
  if (runtime == "onnxruntime") {
    // The longer way is only for the types that NumPy lacks.
    const bool patterns = AnyPort(exhibit, [](DType dtype) { return !IsNumpyType(dtype); });
    load +=
        "\n\n\n" + Function(patterns ? Source("on_onnxruntime_patterns") : source, "run_session");
  }
  const auto [start, end] = Extent(script, "load");
  return script.replace(start, end - start, load);
}

std::string_view PackageOf(std::string_view runtime) {
  if (runtime == "other") return "";
  return runtime == "opencv" ? "opencv-python-headless" : runtime;
}

}  // namespace oprig
