#include "bridges/opencl/engine.h"

#include <algorithm>

#include "bridges/opencl/buffer.h"
#include "bridges/opencl/steps.h"
#include "bridges/sdk/layout.h"
#include "bridges/sdk/stopwatch.h"

namespace oprig::opencl {
namespace {

// Roughly in elements of an element-wise kernel. An operation is as much as its largest operand,
// unless it says that it is more.
int64_t WorkOf(const sdk::Network& network) {
  int64_t total = 0;
  for (const sdk::Operation& operation : network.operations) {
    const bool says = !operation.custom && operation.attrs.contains("work");
    int64_t work = says ? operation.Attr<int64_t>("work") : 0;
    for (const auto* edges : {&operation.inputs, &operation.outputs}) {
      for (const sdk::Edge& edge : *edges) {
        work = std::max(work, ElementCount(network.operands[edge.operand].shape));
      }
    }
    total += work;
  }
  return total;
}

class QueueEngine : public sdk::Engine {
 public:
  QueueEngine(Device& device, const std::string& custom_source, const sdk::Network& network)
      : device_(device), network_(network) {
    for (const Value& operand : network.operands) {
      SupportedIf(operand.dtype != DType::kFloat64 || device.Has("cl_khr_fp64"),
                  "the device lacks cl_khr_fp64");
      SupportedIf(BitSize(operand.dtype) >= 8 || operand.dtype == DType::kBool, "OpenCL has no ",
                  operand.dtype);
    }
    Strings names;
    for (const sdk::Operation& operation : network.operations) {
      const bool blas = !operation.custom && !operation.attrs.contains("element");
      steps_.push_back(operation.custom ? CustomStep(device, custom_source, network, operation)
                       : blas           ? BlasStep(device, network, operation)
                                        : KernelStep(device, operation));
      const std::string name = Cat(blas ? "clblast::" : "", operation.type);
      if (names.empty() || names.back() != name) names.push_back(name);
    }
    kernel = Join(names, " + ");
    const int64_t work = WorkOf(network);
    SupportedIf(device.max_work() == 0 || work <= device.max_work(), "its work of ", work,
                " is above the option max_work, ", device.max_work());
  }

  void Run(std::span<const Tensor> inputs, std::span<Tensor> outputs) override {
    const sdk::Stopwatch copying_in;
    device_.BeginRun(network_.operands.size());
    std::vector<Buffer> buffers;
    std::vector<cl_mem> handles(network_.operands.size());
    for (sdk::OperandId id = 0; id < network_.operands.size(); ++id) {
      handles[id] = buffers.emplace_back(BufferOf(id, inputs, outputs)).get();
    }
    // Unmapping is what copies, and it is only queued.
    device_.Finish();
    copy_seconds = copying_in.seconds();
    device_seconds = 0;
    for (const Step& step : steps_) {
      const Span span = step(handles);
      // After each, so that a kernel does not run on what a faulty one has left.
      device_.Finish();
      device_seconds += span.Seconds();
    }
    const sdk::Stopwatch copying_out;
    for (Buffer& buffer : buffers) buffer.Collect();
    device_.Finish();
    buffers.clear();
    copy_seconds += copying_out.seconds();
  }

 private:
  Buffer BufferOf(sdk::OperandId id, std::span<const Tensor> inputs,
                  std::span<Tensor> outputs) const {
    for (size_t i = 0; i < inputs.size(); ++i) {
      if (network_.inputs[i].operand != id) continue;
      return {device_, inputs[i], Buffer::Use::kInput, "input " + network_.inputs[i].value};
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (network_.outputs[i].operand != id) continue;
      return {device_, outputs[i], Buffer::Use::kResult, "output " + network_.outputs[i].value};
    }
    const Value& value = network_.operands[id];
    if (value.constant) return {device_, *value.constant, Buffer::Use::kInput, value.name};
    return {device_, sdk::StageOutput(value.dtype, value.shape, value.name), Buffer::Use::kResult,
            value.name};
  }

  Device& device_;
  const sdk::Network& network_;
  std::vector<Step> steps_;
};

}  // namespace

std::unique_ptr<sdk::Engine> Compile(Device& device, const std::string& custom_source,
                                     const sdk::Network& network) {
  return std::make_unique<QueueEngine>(device, custom_source, network);
}

}  // namespace oprig::opencl
