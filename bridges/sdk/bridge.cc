#include "bridges/sdk/bridge.h"

#include <iostream>

#include "bridges/sdk/quick_start.h"
#include "bridges/sdk/replay.h"
#include "bridges/sdk/supervisor.h"
#include "bridges/sdk/worker.h"

namespace oprig::sdk {
namespace {

int Main(Bridge& bridge, char** argv, bool may_fork) {
  try {
    if (std::optional<Handover> handover = TakeHandover())
      return Work(bridge, std::move(*handover));
    for (char** argument = argv + 1; *argument != nullptr; ++argument) {
      if (std::string_view(*argument) != "--replay") continue;
      Require(argument[1] != nullptr, "--replay needs the file of a saved request");
      return Replay(bridge, argument[1]);
    }
    if (argv[1] != nullptr && std::string_view(argv[1]) == "--help") {
      std::cout << "This is a bridge, which oprig starts. Try `oprig devices`.\n"
                   "With --replay FILE it runs a saved request, alone and in this one process.\n";
      return 0;
    }
    std::optional<Handover> forked = Supervise(argv, may_fork);
    return forked ? Work(bridge, std::move(*forked)) : 0;
  } catch (const std::exception& error) {
    std::cerr << argv[0] << ": " << error.what() << '\n';
    return dynamic_cast<const InvalidInput*>(&error) != nullptr ? 2 : 1;
  }
}

}  // namespace

std::unique_ptr<Program> Bridge::Build(const Graph& graph) {
  Compiled compiled = Compile(graph);
  std::unique_ptr<Program> program = Load(graph, std::move(compiled.blob));
  program->numerics = compiled.numerics;
  program->kernel = std::move(compiled.kernel);
  return program;
}

Compiled Bridge::Compile(const Graph& /*graph*/) {
  throw Unsupported("the bridge compiles no graphs");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): an override may keep the bytes.
std::unique_ptr<Program> Bridge::Load(const Graph& /*graph*/, Blob /*blob*/) {
  throw Unsupported("the bridge loads no blobs");
}

int Serve(Bridge& bridge, char** argv) { return Main(bridge, argv, false); }

int ServeQuickly(Bridge& bridge, char** argv) { return Main(bridge, argv, true); }

const Node& PlainNode(const Graph& graph) {
  SupportedIf(graph.nodes.size() == 1, "a graph of ", graph.nodes.size(), " nodes");
  for (const std::vector<Value>* values : {&graph.inputs, &graph.outputs}) {
    for (const Value& value : *values) SupportedIf(!value.quant, "quantised ", value.name);
  }
  const Node& node = graph.nodes.front();
  SupportedIf(node.domain.empty(), "domain ", node.domain);
  return node;
}

}  // namespace oprig::sdk
