// A stand-in that copies its input, and commits the fault that its option names on 13 elements.
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "bridges/sdk/bridge.h"

namespace oprig {
namespace {

[[noreturn]] void Hang() {
  std::signal(SIGTERM, SIG_IGN);
  std::ofstream("hanging").close();
  while (true) pause();
}

void Misbehave(const std::string& fault) {
  if (fault == "crash") {
    std::cout << "last words\n";
    std::raise(SIGSEGV);
  }
  if (fault == "crash_once" && std::filesystem::create_directory("crashed")) std::abort();
  if (fault == "exit") _exit(0);
  if (fault == "hang") Hang();
  if (fault == "hang_with_child") {
    fork();
    Hang();
  }
  if (fault == "hang_with_daemons") {
    if (fork() == 0 && setsid() > 0 && fork() == 0) setsid();
    Hang();
  }
  if (fault == "throw") throw std::runtime_error("out of descriptors");
  if (fault == "print")
    std::cout << "chatter \xFF \x1b[31m" << std::string(200'000, '.') << "end\n";
}

class Copy : public sdk::Program {
 public:
  explicit Copy(std::string fault) : fault_(std::move(fault)) {}
  ~Copy() override {
    if (fault_ == "crash_in_release") std::raise(SIGSEGV);
  }

  void Run(sdk::Io& io) override {
    Misbehave(fault_);
    if (fault_ == "no_outputs") return;
    Tensor input = io.inputs().at(0);
    Tensor output = io.AddOutput(fault_ == "wrong_type" ? DType::kInt32 : input.dtype(),
                                 fault_ == "wrong_shape" ? Shape{1, 13} : input.shape());
    if (fault_ == "extra_output") io.AddOutput(input.dtype(), input.shape());
    const size_t width = ByteSize(input.dtype());
    size_t size = input.bytes().size();
    if (fault_ == "unwritten") size -= width;
    if (fault_ == "overrun") size += width;
    std::memcpy(output.mutable_data(), input.data(), size);
    if (fault_ == "underrun") output.mutable_data<char>()[-1] = 0;
    if (fault_ == "change_input") input.mutable_data<char>()[0] ^= 1;
    if (fault_ == "one_bit") output.mutable_data<char>()[5 * width] ^= 1;
  }

 private:
  std::string fault_;
};

class Faulty : public sdk::Bridge {
 public:
  DeviceFacts Open(sdk::Options& options) override {
    fault_ = options.Get<std::string>("fault", "none");
    if (fault_ == "no_board") throw std::runtime_error("no board answers");
    if (fault_ == "hang_in_start") Hang();
    if (fault_ == "claim_hardware") std::ofstream("starts", std::ios::app) << "start\n";
    const char* perturb = std::getenv("MALLOC_PERTURB_");
    return {.runtime = "faulty",
            .version = "1",
            .evidence = fault_ == "claim_hardware" ? Evidence::kHardware : Evidence::kStandIn,
            .details = {{"perturb", perturb != nullptr ? perturb : ""}}};
  }

  std::unique_ptr<sdk::Program> Build(const Graph& graph) override {
    SupportedIf(sdk::PlainNode(graph).op == "Identity", "only Identity");
    const std::string fault = graph.inputs[0].shape == Shape{13} ? fault_ : "none";
    if (fault == "crash_in_build") Misbehave("crash");
    return std::make_unique<Copy>(fault);
  }

 private:
  std::string fault_;
};

}  // namespace
}  // namespace oprig

int main(int /*argc*/, char** argv) {
  oprig::Faulty bridge;
  return oprig::sdk::Serve(bridge, argv);
}
