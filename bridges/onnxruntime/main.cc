// The bridge to ONNX Runtime's CPU provider. The runtime is given the ONNX model as it is.
#include <map>

#include "bridges/onnxruntime/api.h"
#include "bridges/sdk/bridge.h"
#include "bridges/sdk/guarded_heap.h"
#include "core/packing.h"

namespace oprig::ort {
namespace {

// The runtime allocates its outputs, so that the shapes are its own. This puts them, and all its
// scratch buffers, in poisoned and guarded memory.
struct GuardedAllocator : OrtAllocator {
  explicit GuardedAllocator(const OrtMemoryInfo* memory_info) : OrtAllocator{}, info(memory_info) {
    // The later versions add only functions that are optional.
    version = 11;
    Alloc = [](OrtAllocator* self, size_t size) {
      return sdk::GuardedHeap::Get().Allocate(size, static_cast<GuardedAllocator*>(self)->poison_as,
                                              "a tensor");
    };
    Free = [](OrtAllocator*, void* data) { sdk::GuardedHeap::Get().Free(data); };
    Info = [](const OrtAllocator* self) {
      return static_cast<const GuardedAllocator*>(self)->info;
    };
  }

  const OrtMemoryInfo* info;
  DType poison_as = DType::kFloat32;
};

// Outputs are numbered by the runtime's own list, which in 1.24 skips e8m0.
std::optional<DType> OutputType(ONNXTensorElementDataType code) {
#if ORT_API_VERSION >= 24
  if (code == ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT2) return DType::kUInt2;
  if (code == ONNX_TENSOR_ELEMENT_DATA_TYPE_INT2) return DType::kInt2;
#endif
  return DTypeFromOnnx(code);
}

void ReadBack(OrtValue* value, sdk::Io& io) {
  const auto info = Create<OrtTensorTypeAndShapeInfo>(Api().GetTensorTypeAndShape, value);
  ONNXTensorElementDataType code{};
  Check(Api().GetTensorElementType(info.get(), &code));
  const std::optional<DType> dtype = OutputType(code);
  if (!dtype) throw std::runtime_error(Cat("an output of element type ", code));
  size_t rank = 0;
  Check(Api().GetDimensionsCount(info.get(), &rank));
  Shape shape(rank);
  Check(Api().GetDimensions(info.get(), shape.data(), rank));
  void* data = nullptr;
  Check(Api().GetTensorMutableData(value, &data));
  Tensor output = io.AddOutput(*dtype, std::move(shape));
  Unpack({static_cast<const std::byte*>(data), PackedSize(*dtype, output.size())}, output);
}

// The bytes of an input as the runtime reads them.
Tensor Packed(const Tensor& input) {
  if (BitSize(input.dtype()) >= 8) return input;
  const auto size = static_cast<int64_t>(PackedSize(input.dtype(), input.size()));
  Tensor packed = sdk::GuardedHeap::Get().NewTensor(DType::kUInt8, {size}, "a packed input");
  Pack(input, packed.mutable_bytes());
  sdk::GuardedHeap::Get().Seal(packed);
  return packed;
}

class Session : public sdk::Program {
 public:
  Session(const Graph& graph, Owned<OrtSession> session, const OrtMemoryInfo* memory)
      : session_(std::move(session)), memory_(memory) {
    for (const Value& input : graph.inputs) {
      if (!input.constant) input_names_.push_back(input.name.c_str());
    }
    for (const Value& output : graph.outputs) output_names_.push_back(output.name.c_str());
  }

  void Run(sdk::Io& io) override {
    std::vector<Tensor> buffers;
    std::vector<Owned<OrtValue>> owned;
    std::vector<const OrtValue*> inputs;
    for (const Tensor& input : io.inputs()) {
      Tensor& buffer = buffers.emplace_back(Packed(input));
      owned.push_back(Create<OrtValue>(Api().CreateTensorWithDataAsOrtValue, memory_,
                                       buffer.mutable_data(), buffer.bytes().size(),
                                       input.shape().data(), input.shape().size(),
                                       static_cast<ONNXTensorElementDataType>(input.dtype())));
      inputs.push_back(owned.back().get());
    }
    std::vector<OrtValue*> outputs(output_names_.size());
    Check(Api().Run(session_.get(), nullptr, input_names_.data(), inputs.data(), inputs.size(),
                    output_names_.data(), outputs.size(), outputs.data()));
    for (OrtValue* output : outputs) owned.emplace_back(output);
    for (OrtValue* output : outputs) ReadBack(output, io);
  }

 private:
  Owned<OrtSession> session_;
  const OrtMemoryInfo* memory_;
  std::vector<const char*> input_names_;
  std::vector<const char*> output_names_;
};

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

class OnnxRuntime : public sdk::Bridge {
 public:
  DeviceFacts Open(sdk::Options& options) override {
    const auto threads = options.Get<int64_t>("threads", 1);
    const auto optimize = options.Get<std::string>("optimize", "auto");
    level_ = ParseLevel(optimize);
    Require(threads >= 1 && threads <= 1024, "option 'threads' is from 1 to 1024");

    // One pool for all sessions, which sleeps when idle: spinning threads starve the launcher.
    const auto threading = Create<OrtThreadingOptions>(Api().CreateThreadingOptions);
    Check(Api().SetGlobalIntraOpNumThreads(threading.get(), static_cast<int>(threads)));
    Check(Api().SetGlobalInterOpNumThreads(threading.get(), 1));
    Check(Api().SetGlobalSpinControl(threading.get(), 0));
    env_ = Create<OrtEnv>(Api().CreateEnvWithGlobalThreadPools, ORT_LOGGING_LEVEL_FATAL, "oprig",
                          threading.get());
    Check(Api().DisableTelemetryEvents(env_.get()));

    memory_ =
        Create<OrtMemoryInfo>(Api().CreateCpuMemoryInfo, OrtDeviceAllocator, OrtMemTypeDefault);
    Check(Api().RegisterAllocator(env_.get(), &allocator_.emplace(memory_.get())));

    options_ = Create<OrtSessionOptions>(Api().CreateSessionOptions);
    Check(Api().DisablePerSessionThreads(options_.get()));
    Check(Api().DisableCpuMemArena(options_.get()));
    Check(Api().DisableMemPattern(options_.get()));
    Check(Api().AddSessionConfigEntry(options_.get(), "session.use_env_allocators", "1"));
    // On x86 the default leaves ops on int8 data in float, and has only uint8 use integer kernels.
    Check(Api().AddSessionConfigEntry(options_.get(), "session.qdqisint8allowed", "1"));
    // The default rounds the float data of a MatMul with blocked weights to int8. This is float32.
    Check(
        Api().AddSessionConfigEntry(options_.get(), "session.qdq_matmulnbits_accuracy_level", "1"));

    return {.runtime = "ONNX Runtime",
            .version = OrtGetApiBase()->GetVersionString(),
            .evidence = Evidence::kHost,
            .details = {{"provider", "CPU"},
                        {"optimize", optimize},
                        {"threads", std::to_string(threads)}},
            .wants_onnx = true};
  }

  std::unique_ptr<sdk::Program> Build(const Graph& graph) override {
    allocator_.value().poison_as = graph.outputs.at(0).dtype;
    Check(Api().SetSessionGraphOptimizationLevel(options_.get(), level_.value_or(LevelFor(graph))));
    auto session = Create<OrtSession>(Api().CreateSessionFromArray, env_.get(), graph.onnx.data(),
                                      graph.onnx.size(), options_.get());
    return std::make_unique<Session>(graph, std::move(session), memory_.get());
  }

 private:
  std::optional<GraphOptimizationLevel> level_;
  Owned<OrtMemoryInfo> memory_;
  std::optional<GuardedAllocator> allocator_;
  Owned<OrtEnv> env_;
  Owned<OrtSessionOptions> options_;
};

}  // namespace
}  // namespace oprig::ort

int main(int /*argc*/, char** argv) {
  oprig::ort::OnnxRuntime bridge;
  return oprig::sdk::Serve(bridge, argv);
}
