#include "bridges/sdk/adapter/engine.h"

#include "bridges/sdk/layout.h"

namespace oprig::sdk {
namespace {

void RunEngine(Engine& engine, std::span<const Tensor> inputs, std::span<Tensor> outputs, Io& io) {
  engine.Run(inputs, outputs);
  io.device_seconds = engine.device_seconds;
  io.copy_seconds = engine.copy_seconds;
}

class TableProgram : public Program {
 public:
  TableProgram(const Table& table, Graph graph, Compiler compile)
      : table_(table), graph_(std::move(graph)), compile_(std::move(compile)) {
    Compile(nullptr);
    numerics = engine_->numerics.value_or(network_.numerics);
    kernel = engine_->kernel;
  }

  void Run(Io& io) override {
    if (network_.baked) Compile(&io);
    std::vector<Tensor> inputs;
    inputs.reserve(network_.inputs.size());
    for (const auto& [operand, name, form] : network_.inputs) {
      inputs.push_back(ToForm(io.Input(name), graph_.Find(name), form));
    }
    std::vector<Tensor> outputs;
    for (const Binding& output : network_.outputs) {
      const Value& stored = network_.operands[output.operand];
      outputs.push_back(StageOutput(stored.dtype, stored.shape, output.value));
    }
    RunEngine(*engine_, inputs, outputs, io);
    for (size_t i = 0; i < outputs.size(); ++i) {
      FromForm(outputs[i], graph_.outputs[i], network_.outputs[i].form, io.AddOutput());
    }
  }

 private:
  void Compile(const Io* io) {
    engine_.reset();
    network_ = Lower(table_, graph_, io);
    engine_ = compile_(network_);
  }

  const Table& table_;
  const Graph graph_;
  Compiler compile_;
  Network network_;
  std::unique_ptr<Engine> engine_;
};

class BlobProgram : public Program {
 public:
  BlobProgram(const Graph& graph, std::unique_ptr<Engine> engine)
      : graph_(graph), engine_(std::move(engine)) {
    numerics = engine_->numerics.value_or(Numerics());
    kernel = engine_->kernel;
  }

  void Run(Io& io) override {
    std::vector<Tensor> inputs;
    for (const Value& value : graph_.inputs) {
      const Tensor& input = io.Input(value.name);
      inputs.push_back(value.layout == Layout::kNhwc
                           ? StageInput(input, ChannelsLast(input.rank()), value.name)
                           : input);
    }
    std::vector<Tensor> outputs;
    for (const Value& value : graph_.outputs) {
      const Tensor due = io.AddOutput();
      outputs.push_back(value.layout == Layout::kNhwc
                            ? StageOutput(due.dtype(),
                                          Permuted(due.shape(), ChannelsLast(due.rank())),
                                          value.name)
                            : due);
    }
    RunEngine(*engine_, inputs, outputs, io);
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (graph_.outputs[i].layout == Layout::kNhwc)
        Unstage(outputs[i], ChannelsFirst(outputs[i].rank()), io.outputs()[i]);
    }
  }

 private:
  const Graph& graph_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace

Network LowerForBlob(const Table& table, const Graph& graph) {
  Network network = Lower(table, graph);
  SupportedIf(!network.baked, "a blob of a graph whose weights are not constants");
  return network;
}

std::unique_ptr<Program> RunAsItIs(const Graph& graph, std::unique_ptr<Engine> engine) {
  return std::make_unique<BlobProgram>(graph, std::move(engine));
}

std::unique_ptr<Program> BuildByTable(const Table& table, Graph graph, Compiler compile) {
  return std::make_unique<TableProgram>(table, std::move(graph), std::move(compile));
}

}  // namespace oprig::sdk
