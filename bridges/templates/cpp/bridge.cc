// Hands graphs to one device. A bridge never computes an op itself.
#include "bridges/sdk/adapter/engine.h"
#include "vendor.h"

namespace oprig::own {

// Each row turns an ONNX op into the vendor's. Whatever no row covers is refused.
const sdk::Table& Ops() {
  static const sdk::Table table{{
      {.op = "Tanh",
       .vendor_op = "tanh",
       .types = {DType::kFloat32},
       .inputs = {{"x"}},
       .fixed = {{"slope", 0.0F}},
       .outputs = {{"y"}}},
      {.op = "LeakyRelu",
       .vendor_op = "leaky_relu",
       .types = {DType::kFloat32},
       .inputs = {{"x"}},
       .attrs = {{"alpha", "slope"}},
       .outputs = {{"y"}}},
  }};
  return table;
}

class Kernel : public sdk::Engine {
 public:
  // Compile here. If the device rounds otherwise than IEEE float32, set `numerics` too.
  explicit Kernel(const sdk::Network& network) : op_(network.operations.front()) {
    SupportedIf(network.operations.size() == 1, "a chain of ops");
    SupportedIf(network.inputs.size() == 1, "a constant input");
  }

  void Run(std::span<const Tensor> inputs, std::span<Tensor> outputs) override {
    vendor::Launch(op_.type, inputs[0].data<float>(), outputs[0].mutable_data<float>(),
                   inputs[0].size(), op_.Attr<float>("slope"));
  }

 private:
  const sdk::Operation& op_;
};

class Device : public sdk::Bridge {
 public:
  // Start the runtime here. Once it is real, the evidence is kHardware, kSimulator or kHost.
  DeviceFacts Open(sdk::Options& /*options*/) override {
    return {.runtime = "@NAME@", .version = "0", .evidence = Evidence::kStandIn};
  }

  std::unique_ptr<sdk::Program> Build(const Graph& graph) override {
    return sdk::BuildByTable(Ops(), graph, [](auto& net) { return std::make_unique<Kernel>(net); });
  }
};

}  // namespace oprig::own

int main(int /*argc*/, char** argv) {
  oprig::own::Device device;
  return oprig::sdk::Serve(device, argv);
}
