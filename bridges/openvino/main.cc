// The bridge to OpenVINO. Its ONNX front end reads the model, and one device's plugin compiles it.
#include <openvino/core/preprocess/pre_post_process.hpp>
#include <openvino/core/version.hpp>
#include <openvino/pass/constant_folding.hpp>
#include <openvino/runtime/core.hpp>

#include "bridges/openvino/failures.h"
#include "bridges/openvino/numerics.h"
#include "bridges/openvino/request.h"
#include "bridges/openvino/settings.h"
#include "bridges/sdk/layout.h"

namespace oprig::vino {
namespace {

std::vector<uint64_t> Unsigned(const Ints& order) { return {order.begin(), order.end()}; }

// The transposes become part of the model, where the plugin merges them with its own reorders.
void ApplyLayouts(const Graph& graph, const std::shared_ptr<ov::Model>& model) {
  ov::preprocess::PrePostProcessor processor(model);
  size_t position = 0;
  for (const Value& input : graph.inputs) {
    if (input.layout == Layout::kNhwc) {
      SupportedIf(!input.constant, "OpenVINO chooses the layout of a constant itself");
      const Ints order = sdk::ChannelsFirst(std::ssize(input.shape));
      processor.input(position).preprocess().convert_layout(Unsigned(order));
    }
    if (!input.constant) ++position;
  }
  for (size_t i = 0; i < graph.outputs.size(); ++i) {
    if (graph.outputs[i].layout != Layout::kNhwc) continue;
    const Ints order = sdk::ChannelsLast(std::ssize(graph.outputs[i].shape));
    processor.output(i).postprocess().convert_layout(Unsigned(order));
  }
  processor.build();
}

// Whether each result is a constant or an input once constants are folded, which every plugin has
// the host do before it compiles.
bool FoldsAway(const ov::Model& model) {
  const std::shared_ptr<ov::Model> copy = model.clone();
  ov::pass::ConstantFolding().run_on_model(copy);
  return std::ranges::all_of(copy->get_results(), [](const auto& result) {
    const std::string_view source = result->get_input_node_ptr(0)->get_type_name();
    return source == "Constant" || source == "Parameter";
  });
}

constexpr std::array<std::string_view, 5> kNoSteps = {"", "Input", "Const", "Output", "Result"};

// The distinct steps of the execution graph, such as "Convolution:jit_avx2_f32".
Strings Steps(const ov::CompiledModel& compiled) {
  Strings steps;
  const std::shared_ptr<const ov::Model> execution = compiled.get_runtime_model();
  for (const auto& node : execution->get_ordered_ops()) {
    const auto text = [&](const std::string& key) {
      const auto found = node->get_rt_info().find(key);
      return found == node->get_rt_info().end() ? "" : found->second.as<std::string>();
    };
    const std::string layer = text("layerType");
    if (std::ranges::count(kNoSteps, layer) > 0) continue;
    std::string step = Cat(layer, ":", text("primitiveType"));
    if (std::ranges::count(steps, step) == 0) steps.push_back(std::move(step));
  }
  return steps;
}

template <typename Step>
auto Guarded(const Step& step) {
  try {
    return step();
  } catch (const ov::Exception& failure) {
    ThrowFailure(failure.what());
  }
}

// For a blob that a case names. Its outputs are judged as they come.
void CheckPorts(const Graph& graph, const ov::CompiledModel& compiled) {
  Require(compiled.inputs().size() == graph.inputs.size(), "the blob has ",
          compiled.inputs().size(), " inputs, and the case ", graph.inputs.size());
  Require(compiled.outputs().size() == graph.outputs.size(), "the blob has ",
          compiled.outputs().size(), " outputs, and the case ", graph.outputs.size());
  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    const Value& value = graph.inputs[i];
    const auto& port = compiled.input(i);
    const int64_t runs = value.dims.empty() ? 1 : std::ssize(graph.dynamic.begin()->second);
    for (int64_t run = 0; run < runs; ++run) {
      Shape shape = value.shape;
      for (size_t axis = 0; axis < value.dims.size(); ++axis) {
        if (!value.dims[axis].empty()) shape[axis] = graph.dynamic.at(value.dims[axis])[run];
      }
      if (value.layout == Layout::kNhwc)
        shape = sdk::Permuted(shape, sdk::ChannelsLast(std::ssize(shape)));
      Require(port.get_element_type() == ElementType(value.dtype) &&
                  port.get_partial_shape().compatible(ov::PartialShape(shape)),
              "the blob takes ", port.get_element_type(), port.get_partial_shape(), " for ",
              value.name, ", not ", Describe(value.dtype, shape));
    }
  }
}

class OpenVino : public sdk::Bridge {
 public:
  DeviceFacts Open(sdk::Options& options) override {
    settings_ = ReadSettings(options);
    // OpenVINO has a cap of its own, and with oneDNN's alone it offers kernels that oneDNN refuses.
    if (const char* cap = std::getenv("ONEDNN_MAX_CPU_ISA")) setenv("OV_CPU_MAX_ISA", cap, 0);
    core_ = std::make_unique<ov::Core>();
    // Listing the devices loads every plugin and its driver.
    if (!settings_.OnHost()) RequirePresent();
    capabilities_ = core_->get_property(settings_.device, ov::device::capabilities);
    const std::string name = core_->get_property(settings_.device, ov::device::full_name);
    if (settings_.precision) {
      Require(Computes(*settings_.precision), "option 'precision': ", settings_.device,
              " does not compute in ", *settings_.precision, "; it has ", Join(capabilities_));
    }
    return {
        .runtime = "OpenVINO",
        .version = ov::get_openvino_version().buildNumber,
        .evidence = settings_.OnHost() ? Evidence::kHost : Evidence::kHardware,
        .details = {{"device", settings_.device},
                    {"name", name.substr(0, name.find_last_not_of(' ') + 1)},
                    {"capabilities", Join(capabilities_)},
                    {"precision", Cat(settings_.precision ? Name(*settings_.precision) : "graph")},
                    {"threads", std::to_string(settings_.threads)}},
        .wants_onnx = true,
        .dynamic_shapes = true,
        .layouts = true,
        .blob_format = "openvino"};
  }

  // Without the way through a blob, which has faults of its own.
  std::unique_ptr<sdk::Program> Build(const Graph& graph) override {
    return Guarded([&] {
      sdk::Compiled facts;
      ov::CompiledModel compiled = CompileModel(graph, facts);
      auto program = NewRequest(graph, compiled);
      program->kernel = facts.kernel;
      program->numerics = facts.numerics;
      return program;
    });
  }

  sdk::Compiled Compile(const Graph& graph) override {
    return Guarded([&] {
      sdk::Compiled compiled;
      std::ostringstream bytes;
      CompileModel(graph, compiled).export_model(bytes);
      compiled.blob = {std::move(bytes).str(),
                       {{"precision", std::string(Name(PrecisionFor(graph)))}}};
      return compiled;
    });
  }

  std::unique_ptr<sdk::Program> Load(const Graph& graph, sdk::Blob blob) override {
    blob.AllowKeys({"precision"});
    const DType precision = ParseDType(
        blob.Get("precision", std::string(Name(settings_.precision.value_or(DType::kFloat32)))));
    std::istringstream bytes(std::move(blob.bytes));
    ov::CompiledModel compiled;
    try {
      compiled = core_->import_model(bytes, settings_.device, Properties(precision));
    } catch (const std::exception& failure) {
      throw InvalidInput(Cat("OpenVINO cannot import the blob: ", failure.what()));
    }
    if (graph.nodes.empty()) CheckPorts(graph, compiled);
    return Guarded([&] { return NewRequest(graph, compiled); });
  }

 private:
  void RequirePresent() const {
    const Strings present = core_->get_available_devices();
    const auto matches = [&](const std::string& name) {
      // Units are numbered only where there are several.
      return name == settings_.device || name.starts_with(settings_.device + ".") ||
             name + ".0" == settings_.device;
    };
    Require(std::ranges::any_of(present, matches), "OpenVINO finds no ", settings_.device,
            " here; it finds ", Join(present), ". Is the driver installed?");
  }

  bool Computes(DType dtype) const {
    const char* name = dtype == DType::kFloat32   ? "FP32"
                       : dtype == DType::kFloat16 ? "FP16"
                                                  : "BF16";
    return std::ranges::count(capabilities_, name) > 0;
  }

  // Left to itself, a plugin takes the narrowest type that its device has.
  DType PrecisionFor(const Graph& graph) const {
    if (settings_.precision) return *settings_.precision;
    if (const DType own = OwnPrecision(graph); Computes(own)) return own;
    SupportedIf(Computes(DType::kFloat32), settings_.device,
                " does not compute in float32; set the option 'precision' to float16");
    return DType::kFloat32;
  }

  ov::AnyMap Properties(DType precision) const {
    // ACCURACY also keeps floats from being quantised on the fly for products with integer weights.
    ov::AnyMap properties = {ov::hint::execution_mode(ov::hint::ExecutionMode::ACCURACY),
                             ov::hint::inference_precision(ElementType(precision))};
    if (settings_.OnHost()) {
      properties.insert({ov::inference_num_threads(settings_.threads),
                         ov::hint::dynamic_quantization_group_size(0),
                         // Every worker would be pinned to the same core.
                         ov::hint::enable_cpu_pinning(false)});
    }
    return properties;
  }

  // Fills in the numerics and the kernel of `facts`.
  ov::CompiledModel CompileModel(const Graph& graph, sdk::Compiled& facts) {
    // The front end refuses these too, but does not say which type it lacks.
    for (const Value& input : graph.inputs) ElementType(input.dtype);
    for (const Value& output : graph.outputs) ElementType(output.dtype);
    const std::shared_ptr<ov::Model> model = core_->read_model(graph.onnx, ov::Tensor());
    const bool folded = FoldsAway(*model);
    SupportedIf(!folded || settings_.OnHost(), "OpenVINO folds the graph away on the host");
    if (graph.HasLayouts()) ApplyLayouts(graph, model);
    const DType precision = PrecisionFor(graph);
    ov::CompiledModel compiled =
        core_->compile_model(model, settings_.device, Properties(precision));
    facts.kernel = folded ? "folded" : Kernels(compiled);
    facts.numerics = settings_.OnHost()
                         ? CpuNumerics(graph, precision, Computes(DType::kBFloat16), facts.kernel)
                         : CommonNumerics(graph, precision);
    return compiled;
  }

  std::string Kernels(const ov::CompiledModel& compiled) const {
    // The NPU's compiler makes one opaque program.
    if (settings_.device.starts_with("NPU")) return "";
    const Strings steps = Steps(compiled);
    // The GPU plugin runs some steps on the host, and has "cpu" in their names.
    for (const std::string& step : steps) {
      SupportedIf(settings_.OnHost() || step.find("cpu") == step.npos, step, " runs on the host");
    }
    return Join(steps, " + ");
  }

  Settings settings_;
  std::unique_ptr<ov::Core> core_;
  Strings capabilities_;
};

}  // namespace
}  // namespace oprig::vino

int main(int /*argc*/, char** argv) {
  oprig::vino::OpenVino bridge;
  return oprig::sdk::Serve(bridge, argv);
}
