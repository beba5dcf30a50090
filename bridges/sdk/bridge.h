// All that a bridge implements. A bridge is a program whose main() returns Serve(bridge, argv).
//
// Throw Unsupported, with the reason, for a graph that the runtime does not offer. Any other
// exception is reported as the device's failure. Never compute the op in the bridge.
#pragma once

#include <memory>
#include <string>

#include "bridges/sdk/io.h"
#include "bridges/sdk/options.h"
#include "core/device_facts.h"
#include "core/graph.h"
#include "core/numerics.h"

namespace oprig::sdk {

// A graph that the runtime has built. Destroying it releases what the runtime holds.
class Program {
 public:
  virtual ~Program() = default;

  virtual void Run(Io& io) = 0;

  // How what was built computes, where that is not the default.
  Numerics numerics;
  // The runtime's name for the implementation that it chose, if it tells.
  std::string kernel;
};

class Bridge {
 public:
  virtual ~Bridge() = default;

  // Starts the runtime. Do it here and not in a constructor, which the supervisor runs too.
  virtual DeviceFacts Open(Options& options) = 0;

  // `graph` outlives the program.
  virtual std::unique_ptr<Program> Build(const Graph& graph) = 0;
};

// Talks to the launcher on standard input and output until it hangs up; returns the exit code.
int Serve(Bridge& bridge, char** argv);

// The only node of a graph without quantised values; anything else is Unsupported.
const Node& PlainNode(const Graph& graph);

}  // namespace oprig::sdk
