// The stand-in's runtime, engines and contexts.
#include <map>

#include "core/elements.h"
#include "core/packing.h"
#include "tests/bridges/tensorrt/model.h"
#include "tests/bridges/tensorrt/rules.h"

namespace oprig::stand_in {
namespace {

const Slot& SlotNamed(const Model& model, const char* name) {
  const auto found = std::ranges::find(model.slots, name, &Slot::name);
  Rule(found != model.slots.end(), Cat("the plan has no tensor ", name));
  return *found;
}

bool IsDynamic(const Slot& slot) { return std::ranges::count(slot.shape, -1) > 0; }

// Each further profile takes twice the sizes of the one before.
Shape Greatest(const Slot& slot, int profile) {
  Shape shape = slot.greatest;
  for (size_t i = 0; i < shape.size(); ++i) shape[i] <<= slot.shape[i] < 0 ? profile : 0;
  return shape;
}

class Context : public nvinfer1::IExecutionContext {
 public:
  Context(Lifetime& engine, const Model& model) : lifetime_(&engine), model_(model) {}

  bool setOptimizationProfileAsync(int32_t profile, cudaStream_t /*stream*/) override {
    Rule(shapes_.empty() && profile < model_.profiles, "a profile is chosen before the shapes");
    profile_ = profile;
    return !Fails("setOptimizationProfileAsync");
  }
  bool setInputShape(const char* name, const nvinfer1::Dims& dims) override {
    const Slot& slot = SlotNamed(model_, name);
    const Shape& shape = shapes_[name] = ShapeOf(dims);
    Rule(std::ranges::equal(slot.least, shape, std::less_equal()) &&
             std::ranges::equal(shape, Greatest(slot, profile_), std::less_equal()),
         "a shape must lie in the profile");
    return !Fails("setInputShape");
  }
  bool setTensorAddress(const char* name, void* address) override {
    Rule(reinterpret_cast<uintptr_t>(address) % 256 == 0, "addresses are aligned to 256 bytes");
    addresses_[SlotNamed(model_, name).name] = address;
    return !Fails("setTensorAddress");
  }
  bool setOutputAllocator(const char* name, nvinfer1::IOutputAllocator* allocator) override {
    allocators_[SlotNamed(model_, name).name] = allocator;
    return !Fails("setOutputAllocator");
  }

  nvinfer1::Dims getTensorShape(const char* name) const override try {
    const Slot& slot = SlotNamed(model_, name);
    if (!IsDynamic(slot) || model_.data_dependent) return DimsOf(slot.shape);
    return DimsOf(Results().at(slot.position).shape());
  } catch (const std::exception& error) {
    LogError(error.what());
    return {-1};
  }
  int32_t inferShapes(int32_t /*most*/, const char** /*names*/) override {
    return Fails("inferShapes") ? -1 : 0;
  }

  bool enqueueV3(cudaStream_t stream) override try {
    Rule(stream != nullptr, "TensorRT warns of the default stream");
    if (Fails("enqueueV3")) return false;
    const std::vector<Tensor> results = Results();
    for (const Slot& slot : model_.slots) {
      if (!slot.is_input) {
        if (!Store(slot, results.at(slot.position))) return false;
      } else if (Fault() == (slot.on_host ? "changes_host_input" : "changes_input")) {
        *static_cast<char*>(addresses_.at(slot.name)) ^= 1;
      }
    }
    Milliseconds() += 2;
    if (Fault() == "kernel_faults") Fault() = "illegal_address";
    return true;
  } catch (const std::exception& error) {
    return LogError(error.what());
  }

 private:
  std::vector<Tensor> Results() const {
    std::vector<Tensor> inputs(std::ranges::count(model_.slots, true, &Slot::is_input));
    for (const Slot& slot : model_.slots) {
      if (!slot.is_input) continue;
      Rule(addresses_.contains(slot.name) && addresses_.at(slot.name) != nullptr,
           "each input needs an address, even if it is empty");
      Rule(!IsDynamic(slot) || shapes_.contains(slot.name), "a dynamic input needs a shape");
      const Tensor& input = inputs.at(slot.position) = Read(
          slot, IsDynamic(slot) ? shapes_.at(slot.name) : slot.shape, addresses_.at(slot.name));
      Require(slot.values.empty() || slot.values == ToInts(input), "values outside the profile");
    }
    return Computed(model_, inputs);
  }

  bool Store(const Slot& slot, const Tensor& result) {
    void* address = addresses_[slot.name];
    if (model_.data_dependent && IsDynamic(slot)) {
      nvinfer1::IOutputAllocator* allocator = allocators_[slot.name];
      Rule(allocator != nullptr, "an output whose shape depends on data needs an allocator");
      // An upper bound, which is never 0.
      const size_t size = PackedSize(result.dtype(), result.size()) + 24;
      const size_t alignment = Fault() == "wants_alignment" ? size_t{1} << 40 : 256;
      const char* name = slot.name.c_str();
#if NV_TENSORRT_MAJOR < 10
      address = allocator->reallocateOutput(name, address, size, alignment);
#else
      address = allocator->reallocateOutputAsync(name, address, size, alignment, nullptr);
#endif
      if (address == nullptr) return LogError("the allocator gave no memory");
      Shape shape = result.shape();
      if (Fault() == "overstates") shape.back() += 100;
      if (Fault() != "tells_no_shape") allocator->notifyShape(name, DimsOf(shape));
    }
    Rule(address != nullptr, "each output needs an address or an allocator");
    Write(slot, result, address);
    return true;
  }

  Lifetime lifetime_;
  const Model& model_;
  int profile_ = 0;
  std::map<std::string, Shape> shapes_;
  std::map<std::string, void*> addresses_;
  std::map<std::string, nvinfer1::IOutputAllocator*> allocators_;
};

class Engine : public nvinfer1::ICudaEngine {
 public:
  Engine(Lifetime& runtime, Model model) : lifetime_(&runtime), model_(std::move(model)) {}

  bool hasImplicitBatchDimension() const override { return Fault() == "implicit_batch"; }
  int32_t getNbOptimizationProfiles() const override { return model_.profiles; }
  int32_t getNbIOTensors() const override { return static_cast<int32_t>(model_.slots.size()); }
  const char* getIOTensorName(int32_t index) const override {
    return Fails("getIOTensorName") ? nullptr : model_.slots.at(index).name.c_str();
  }
  nvinfer1::TensorIOMode getTensorIOMode(const char* name) const override {
    using enum nvinfer1::TensorIOMode;
    return SlotNamed(model_, name).is_input ? kINPUT : kOUTPUT;
  }
  nvinfer1::DataType getTensorDataType(const char* name) const override {
    return nvinfer1::DataType{SlotNamed(model_, name).type};
  }
  nvinfer1::Dims getTensorShape(const char* name) const override {
    return DimsOf(SlotNamed(model_, name).shape);
  }
  nvinfer1::TensorLocation getTensorLocation(const char* name) const override {
    using enum nvinfer1::TensorLocation;
    return SlotNamed(model_, name).on_host ? kHOST : kDEVICE;
  }
  nvinfer1::TensorFormat getTensorFormat(const char* name, int32_t /*profile*/) const override {
    return nvinfer1::TensorFormat{SlotNamed(model_, name).format};
  }
  const char* getTensorFormatDesc(const char* /*name*/, int32_t /*profile*/) const override {
    return "a vectorised format";
  }
  nvinfer1::Dims getProfileShape(const char* name, int32_t profile,
                                 nvinfer1::OptProfileSelector which) const override {
    const Slot& slot = SlotNamed(model_, name);
    Rule(slot.is_input && profile < model_.profiles, "a profile has the shapes of inputs alone");
    return DimsOf(which == nvinfer1::OptProfileSelector::kMIN ? slot.least
                                                              : Greatest(slot, profile));
  }
  nvinfer1::IExecutionContext* createExecutionContext() override {
    return Fails("createExecutionContext") ? nullptr : new Context(lifetime_, model_);
  }

 private:
  Lifetime lifetime_;
  Model model_;
};

class Runtime : public nvinfer1::IRuntime {
 public:
  nvinfer1::IPluginRegistry& getPluginRegistry() override { return registry_; }
  void setEngineHostCodeAllowed(bool allowed) override { host_code_ = allowed; }

  nvinfer1::ICudaEngine* deserializeCudaEngine(const void* plan, size_t size) override try {
    Rule(lifetime_.made() == 0, "the last plan was left behind");
    Model model = Deserialised({static_cast<const char*>(plan), size}, NV_TENSORRT_MAJOR);
    Require(!model.needs_plugin || registry_.HasPlugin(), "Cannot deserialize plugin");
    Require(host_code_ || Fault() != "has_host_code",
            "Cannot deserialize engine with lean runtime");
    return new Engine(lifetime_, std::move(model));
  } catch (const InvalidInput& error) {
    LogError(error.what());
    return nullptr;
  }

 private:
  Lifetime lifetime_;
  Registry registry_;
  bool host_code_ = false;
};

}  // namespace
}  // namespace oprig::stand_in

extern "C" void* createInferRuntime_INTERNAL(void* logger, int32_t version) noexcept {
  namespace stand_in = oprig::stand_in;
  stand_in::Rule(version == NV_TENSORRT_VERSION, "a runtime takes the headers' version");
  stand_in::library.logger = static_cast<nvinfer1::ILogger*>(logger);
  if (stand_in::Fails("createInferRuntime")) return nullptr;
  return static_cast<nvinfer1::IRuntime*>(new (std::nothrow) stand_in::Runtime);
}
