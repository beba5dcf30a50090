#include "bridges/tensorrt/engine.h"

#include <cuda_runtime_api.h>

#include <list>
#include <utility>

#include "bridges/sdk/stopwatch.h"
#include "bridges/tensorrt/buffer.h"
#include "bridges/tensorrt/vocabulary.h"
#include "core/packing.h"

namespace oprig::tensorrt {
namespace {

using nvinfer1::ICudaEngine;
using nvinfer1::IExecutionContext;
using nvinfer1::TensorIOMode;

Port::Format FormatOf(nvinfer1::TensorFormat format) {
  if (format == nvinfer1::TensorFormat::kLINEAR) return Port::Format::kLinear;
  return format == nvinfer1::TensorFormat::kHWC ? Port::Format::kHwc : Port::Format::kOther;
}

std::vector<Port> PortsOf(const ICudaEngine& engine, TensorIOMode mode, int32_t profile) {
  std::vector<Port> ports;
  for (int32_t i = 0; i < engine.getNbIOTensors(); ++i) {
    const char* name = engine.getIOTensorName(i);
    Check(name != nullptr, "listing the plan's tensors");
    if (engine.getTensorIOMode(name) != mode) continue;
    Port& port = ports.emplace_back(
        Port{.name = name,
             .dtype = FromTensorRt(engine.getTensorDataType(name)),
             .shape = FromTensorRt(engine.getTensorShape(name)),
             .format = FormatOf(engine.getTensorFormat(name, profile)),
             .on_host = engine.getTensorLocation(name) == nvinfer1::TensorLocation::kHOST});
    if (port.format == Port::Format::kOther) {
      if (const char* text = engine.getTensorFormatDesc(name, profile)) port.format_text = text;
    }
    if (mode != TensorIOMode::kINPUT || IsKnown(port.shape)) continue;
    using enum nvinfer1::OptProfileSelector;
    port.least = FromTensorRt(engine.getProfileShape(name, profile, kMIN));
    port.greatest = FromTensorRt(engine.getProfileShape(name, profile, kMAX));
  }
  return ports;
}

// An output's memory. If its shape depends on the data, TensorRT asks for that during the run.
class Output : public nvinfer1::IOutputAllocator {
 public:
  explicit Output(Binding binding) : binding_(std::move(binding)) {}

  // Once the inputs are set.
  void Prepare(IExecutionContext& context) {
    const char* name = binding_.port.name.c_str();
    buffers_.clear();
    failure_.clear();
    dims_ = context.getTensorShape(name);
    if (dims_.nbDims < 0) throw InvalidInput(Explained("the plan does not take these inputs"));
    const Shape shape = FromTensorRt(dims_);
    if (IsKnown(shape)) {
      void* address = Allocate(PackedSize(binding_.port.dtype, ElementCount(shape)));
      Check(context.setTensorAddress(name, address), Cat("binding ", name));
      bound_ = true;
      return;
    }
    Check(context.setOutputAllocator(name, this), Cat("setting the allocator of ", name));
    if (std::exchange(bound_, false))
      Check(context.setTensorAddress(name, nullptr), Cat("unbinding ", name));
  }

#if OPRIG_TENSORRT_FROM(10, 0)
  void* reallocateOutputAsync(const char* /*name*/, void* /*current*/, uint64_t size,
                              uint64_t alignment, cudaStream_t /*stream*/) noexcept override {
    return TryToAllocate(size, alignment);
  }
#else
  void* reallocateOutput(const char* /*name*/, void* /*current*/, uint64_t size,
                         uint64_t alignment) noexcept override {
    return TryToAllocate(size, alignment);
  }
#endif

  void notifyShape(const char* /*name*/, const nvinfer1::Dims& dims) noexcept override {
    dims_ = dims;
  }

  void ThrowIfAllocationFailed() const {
    if (!failure_.empty()) throw std::runtime_error(failure_);
  }

  void Deliver(sdk::Io& io) {
    const Shape shape = FromTensorRt(dims_);
    if (!IsKnown(shape))
      throw std::runtime_error("TensorRT gave no shape for " + binding_.port.name);
    // TensorRT need not ask for the memory of an empty output. Deliver refuses any other.
    if (buffers_.empty()) Allocate(0);
    for (Buffer& buffer : buffers_) buffer.ReadBack();
    buffers_.back().Deliver(shape, io);
  }

 private:
  void* Allocate(size_t size) {
    return buffers_.emplace_back(Buffer::ForOutput(binding_, size)).data();
  }

  void* TryToAllocate(size_t size, size_t alignment) noexcept {
    try {
      void* address = Allocate(size);
      // The poison must be there before any stream of TensorRT's writes.
      cuda::Synchronise();
      if (alignment == 0 || reinterpret_cast<uintptr_t>(address) % alignment == 0) return address;
      failure_ = Cat("TensorRT wants ", binding_.port.name, " aligned to ", alignment, " bytes");
    } catch (const std::exception& error) {
      failure_ = error.what();
    }
    return nullptr;
  }

  Binding binding_;
  // The last is in use. Earlier ones of this run stay, since queued work may still touch them.
  std::vector<Buffer> buffers_;
  // Whether the context has an address for it.
  bool bound_ = false;
  nvinfer1::Dims dims_{};
  std::string failure_;
};

class Plan : public sdk::Program {
 public:
  Plan(std::unique_ptr<ICudaEngine> engine, const Graph& graph, const sdk::Blob& blob)
      : engine_(std::move(engine)) {
#if !OPRIG_TENSORRT_FROM(10, 0)
    SupportedIf(!engine_->hasImplicitBatchDimension(), "the plan has an implicit batch");
#endif
    const auto wanted = blob.Get<int64_t>("profile", 0);
    const int32_t count = engine_->getNbOptimizationProfiles();
    Require(wanted == 0 || (wanted > 0 && wanted < count), "the blob's 'profile' is ", wanted,
            ", and the plan has ", count);
    const auto profile = static_cast<int32_t>(wanted);
    inputs_ = BindInputs(graph, PortsOf(*engine_, TensorIOMode::kINPUT, profile), blob);
    for (Binding& output :
         BindOutputs(graph, PortsOf(*engine_, TensorIOMode::kOUTPUT, profile), blob)) {
      outputs_.emplace_back(std::move(output));
    }
    context_ = Own(engine_->createExecutionContext(), "creating a context");
    if (profile == 0) return;
    Check(context_->setOptimizationProfileAsync(profile, cudaStreamPerThread),
          "choosing the profile");
    cuda::Synchronise();
  }

  void Run(sdk::Io& io) override {
    const sdk::Stopwatch whole;
    TakeErrors();
    std::vector<Buffer> buffers;
    for (const Binding& input : inputs_) {
      const Tensor& tensor = io.inputs().at(buffers.size());
      const char* name = input.port.name.c_str();
      const Shape shape = PlanShape(input, tensor.shape());
      if (!IsKnown(input.port.shape) && !context_->setInputShape(name, ToDims(shape)))
        throw InvalidInput(
            Explained(Cat("the plan does not take '", name, "' as ", ToString(shape))));
      void* address = buffers.emplace_back(Buffer::ForInput(input, tensor)).data();
      Check(context_->setTensorAddress(name, address), Cat("binding ", name));
    }
    for (Output& output : outputs_) output.Prepare(*context_);
    // After the outputs are bound, since it writes those that are shapes.
    if (context_->inferShapes(0, nullptr) != 0)
      throw InvalidInput(Explained("the plan does not take these inputs"));

    cuda::Synchronise();
    // On the default stream, TensorRT warns in each run.
    cuda::StreamTimer timer(cudaStreamPerThread);
    const sdk::Stopwatch launching;
    timer.Start();
    const bool queued = context_->enqueueV3(cudaStreamPerThread);
    timer.Stop();
    cuda::Synchronise();
    const double launched = launching.seconds();
    for (const Output& output : outputs_) output.ThrowIfAllocationFailed();
    Check(queued, "running the plan");
    for (Buffer& buffer : buffers) buffer.ReadBack();
    for (Output& output : outputs_) output.Deliver(io);
    buffers.clear();
    io.device_seconds = timer.Seconds();
    io.copy_seconds = whole.seconds() - launched;
  }

 private:
  // The context goes first, since it refers to the engine and to the outputs.
  std::unique_ptr<ICudaEngine> engine_;
  std::vector<Binding> inputs_;
  std::list<Output> outputs_;
  std::unique_ptr<IExecutionContext> context_;
};

}  // namespace

std::unique_ptr<sdk::Program> LoadPlan(Api& api, const Graph& graph, const sdk::Blob& blob) {
  blob.AllowKeys({"inputs", "outputs", "profile"});
  TakeErrors();
  std::unique_ptr<ICudaEngine> engine(
      api.Runtime().deserializeCudaEngine(blob.bytes.data(), blob.bytes.size()));
  if (engine == nullptr)
    throw InvalidInput(Explained(Cat("TensorRT ", api.version(), " does not load this plan")));
  return std::make_unique<Plan>(std::move(engine), graph, blob);
}

}  // namespace oprig::tensorrt
