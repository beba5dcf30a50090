// Running one graph on a device, safely: a crash or a hang of the runtime costs that graph alone.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bridges/sdk/blob.h"
#include "bridges/sdk/usage.h"
#include "core/poison.h"
#include "core/status.h"
#include "harness/launch/device.h"
#include "harness/launch/interrupt.h"

namespace oprig {

namespace sdk {
struct Message;
struct Reply;
}  // namespace sdk

class Connection;

// A blob that a case names.
struct GivenBlob {
  sdk::Blob blob;
  // Empty if the case does not say.
  std::string format;
};

struct Launch {
  // kPass if the graph ran; nothing has been compared yet. kFlaky if it ran only at the second try.
  Status status = Status::kPass;
  std::string reason;
  // As the device gave them: their number, types and shapes may be wrong.
  std::vector<Tensor> outputs;
  // What the bridge declared, with the device's rules on top.
  Numerics numerics;
  std::string kernel;
  double build_seconds = 0;
  double run_seconds = 0;
  // As in sdk::Io; and from the request to run until all of its answer was here.
  double device_seconds = 0;
  double copy_seconds = 0;
  double trip_seconds = 0;
  // The end of what the bridge printed.
  std::string log;
  // Whether it is flaky because runs on one build differ.
  bool unsteady = false;
  // Of a compilation.
  std::shared_ptr<const sdk::Blob> blob;

  bool ran() const { return status == Status::kPass || status == Status::kFlaky; }
};

struct LaunchOptions {
  uint8_t poison = kDefaultPoison;
  // Leave the graph built, because the next launch has the same nodes, inputs and constants. It is
  // still built again if the data gave its results other scales or, unless it is dynamic, shapes.
  bool keep = false;
  // To be loaded, for a graph that has no nodes.
  const GivenBlob* given = nullptr;
  // For a search: seconds that cap the time-outs. With it, a host's worker outlives an error.
  double patience = kInf;
};

// A long-lived worker of one device, started anew whenever it fails. For one thread at a time.
class Launcher {
 public:
  // `interrupt` may be null.
  explicit Launcher(Device device, const Interrupt* interrupt = nullptr);
  ~Launcher();

  // Starts the worker if it is not running. Returns kPass, or why the device is unavailable.
  Launch Start();
  // Ends the worker, so that the next launch has a fresh one.
  void Stop();
  // Tells one worker from the next.
  int64_t starts() const { return starts_; }
  // Known once a start has succeeded.
  const std::optional<DeviceFacts>& facts() const { return facts_; }

  // Builds, runs and releases, once.
  Launch Attempt(const Graph& graph, const std::vector<Tensor>& inputs,
                 const LaunchOptions& options);
  Launch Compile(const Graph& graph);
  // Forgets a graph that was kept.
  void Forget() { kept_.reset(); }
  // Has the worker release it too, and returns what the worker then holds, if it tells.
  std::optional<sdk::Usage> Release();

  // A file for the bridge's --replay is the first of these, and then the second for each run. The
  // values of the device's `env` are left out. A start must have succeeded.
  std::string SavedBuild(const Graph& graph, const LaunchOptions& options) const;
  std::string SavedRun(const Graph& graph, const std::vector<Tensor>& inputs,
                       const LaunchOptions& options) const;

 private:
  template <typename Step>
  Launch Guarded(const Step& step);
  void Open(Launch& launch);
  // Empty unless the bridge wants it. It may lie in `written`.
  std::string_view OnnxOf(const Graph& graph, std::string& written) const;
  void CheckOffered(const Graph& graph, const LaunchOptions& options) const;
  // The request that builds or loads `graph`. It points into `made`, which has the blob if one is
  // fetched, or else the status and the reason why there is no request.
  sdk::Message BuildRequest(const Graph& graph, const LaunchOptions& options, Launch& made,
                            std::string& written) const;
  void Build(const Graph& graph, const LaunchOptions& options, Launch& launch);

  Device device_;
  const Interrupt* interrupt_;
  std::unique_ptr<Connection> connection_;
  int64_t starts_ = 0;
  std::optional<DeviceFacts> facts_;
  std::optional<Launch> kept_;
  // The intermediates and outputs of the graph that is kept.
  std::vector<Value> kept_results_;
};

// A failure is tried again, which is then in a fresh worker, before it is believed.
Launch Believed(const std::function<Launch()>& attempt,
                const std::function<void()>& restore = nullptr);

// The answer to a request to compile, and back.
Launch CompiledFrom(sdk::Reply reply);
sdk::Reply CompileReply(const Launch& launch);

// Describes the inputs, converts the op, compiles, binds, runs, reads back and releases. `graph`
// has been through reference::Evaluate, and `inputs` are those that are not constants. A failure
// is tried again in a fresh worker before it is believed, after `restore` has repeated any earlier
// runs that it may need.
Launch LaunchOp(Launcher& launcher, const Graph& graph, const std::vector<Tensor>& inputs,
                const LaunchOptions& options = {}, const std::function<void()>& restore = nullptr);

// The same, in a worker that lives for this call alone.
Launch LaunchOp(const Device& device, const Graph& graph, const std::vector<Tensor>& inputs);

}  // namespace oprig
