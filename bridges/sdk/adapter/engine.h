// From a table and the vendor's compiler to a Program: stages inputs, and reads outputs back.
#pragma once

#include <span>

#include "bridges/sdk/adapter/table.h"
#include "bridges/sdk/bridge.h"

namespace oprig::sdk {

// What the vendor made of a network.
class Engine {
 public:
  virtual ~Engine() = default;

  // One guarded tensor for each of the network's inputs and outputs, as its operand is stored.
  virtual void Run(std::span<const Tensor> inputs, std::span<Tensor> outputs) = 0;

  // If set, in place of the network's.
  std::optional<Numerics> numerics;
  std::string kernel;
  // Of the last run, as in Io.
  double device_seconds = 0;
  double copy_seconds = 0;
};

// The network outlives the engine.
using Compiler = std::function<std::unique_ptr<Engine>(const Network&)>;

// What Bridge::Build returns. The table outlives it. A bridge may rewrite the graph first, but for
// its inputs and outputs.
std::unique_ptr<Program> BuildByTable(const Table& table, Graph graph, Compiler compile);

// For Bridge::Compile: the network, unless it would need the data of a run. To load what is
// compiled of it, call BuildByTable with a `compile` that loads the blob.
Network LowerForBlob(const Table& table, const Graph& graph);

// For Bridge::Load of a graph without nodes. The engine gets the graph's inputs and outputs in
// order, with the shapes of each run, and with their channels last where their layout is NHWC.
std::unique_ptr<Program> RunAsItIs(const Graph& graph, std::unique_ptr<Engine> engine);

}  // namespace oprig::sdk
