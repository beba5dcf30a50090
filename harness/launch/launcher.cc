#include "harness/launch/launcher.h"

#include <spdlog/spdlog.h>

#include "harness/launch/blob_source.h"
#include "harness/launch/connection.h"
#include "harness/launch/installation.h"
#include "harness/launch/time_limit.h"
#include "harness/onnx/onnx.h"

namespace oprig {
namespace {

using sdk::Reply;

constexpr std::array<std::pair<Reply::Type, Status>, 4> kFailures = {
    {{Reply::Type::kUnsupported, Status::kUnsupported},
     {Reply::Type::kFailed, Status::kError},
     {Reply::Type::kDied, Status::kCrash},
     {Reply::Type::kTimedOut, Status::kTimeout}}};

// Whether `reply` is the `wanted` one; if not, `launch` gets what it means. Only a blob that a case
// names can be `invalid`, since the reference has checked all else.
bool Accept(const Reply& reply, Reply::Type wanted, Launch& launch, bool given_blob = false) {
  if (reply.type == wanted) return true;
  const auto* failure =
      std::ranges::find(kFailures, reply.type, &std::pair<Reply::Type, Status>::first);
  if (failure == kFailures.end()) throw sdk::ProtocolError("an answer to another request");
  launch.status = given_blob && reply.invalid ? Status::kInvalid : failure->second;
  launch.reason = reply.reason;
  return false;
}

// Wrong shapes and types are wanted, to be judged, but not at any size.
uint64_t PayloadLimit(const Graph& graph) {
  uint64_t elements = 0;
  for (const std::vector<Value>* values : {&graph.inputs, &graph.outputs}) {
    for (const Value& value : *values) elements += ElementCount(value.shape);
  }
  return (uint64_t{64} << 20) + 16 * elements;
}

std::vector<Value> Results(const Graph& graph) {
  std::vector<Value> results = graph.intermediates;
  results.insert(results.end(), graph.outputs.begin(), graph.outputs.end());
  return results;
}

// Whether a graph that was built with these results serves for `graph` too.
bool Serves(const std::vector<Value>& built, const Graph& graph) {
  return std::ranges::equal(built, Results(graph), [&](const Value& a, const Value& b) {
    return (a.shape == b.shape || !graph.dynamic.empty()) && a.quant == b.quant;
  });
}

}  // namespace

Launcher::Launcher(Device device, const Interrupt* interrupt)
    : device_(std::move(device)), interrupt_(interrupt) {}

Launcher::~Launcher() = default;

template <typename Step>
Launch Launcher::Guarded(const Step& step) {
  Launch launch;
  try {
    step(launch);
  } catch (const ConnectionLost& error) {
    launch = {Status::kUnavailable, error.what()};
  } catch (const Interrupted& error) {
    launch = {Status::kSkipped, error.what()};
  } catch (const sdk::ProtocolError& error) {
    launch = {Status::kError, Cat("the bridge broke the protocol: ", error.what())};
  } catch (const Unsupported& refusal) {
    launch = {Status::kUnsupported, refusal.what()};
  }
  if (launch.status != Status::kPass) kept_.reset();
  WithholdValues(device_, launch.reason);
  WithholdValues(device_, launch.kernel);
  if (connection_ == nullptr) return launch;
  // After anything but a refusal, the worker's state cannot be trusted.
  const bool sound = launch.status == Status::kPass || launch.status == Status::kUnsupported;
  if (!sound) {
    spdlog::debug("{}: ending a worker after {}: {}", device_.name, Name(launch.status),
                  launch.reason);
    connection_->Close();
  }
  launch.log += connection_->TakeLog();
  if (launch.status == Status::kUnavailable) {
    if (std::string advice = MissingRuntime(device_, launch.log); !advice.empty())
      launch.reason = std::move(advice);
  }
  WithholdValues(device_, launch.log);
  if (!sound) connection_.reset();
  return launch;
}

void Launcher::Open(Launch& launch) {
  spdlog::debug("{}: starting {}", device_.name, Join(device_.command, " "));
  ++starts_;
  connection_ = std::make_unique<Connection>(device_, interrupt_);
  const sdk::Hello hello = HelloFor(device_);
  const Reply reply = connection_->Ask(sdk::EncodeHello(hello), hello.timeout);
  if (Accept(reply, Reply::Type::kReady, launch)) {
    DeviceFacts& facts = facts_.emplace(reply.facts);
    for (std::string* text : {&facts.runtime, &facts.version}) WithholdValues(device_, *text);
    for (auto& [name, text] : facts.details) WithholdValues(device_, text);
    if (facts.evidence == Evidence::kHost)
      facts.evidence = device_.evidence.value_or(facts.evidence);
  } else {
    launch.status = Status::kUnavailable;
  }
}

Launch Launcher::Start() {
  if (connection_ != nullptr) return {};
  Launch launch = Guarded([&](Launch& result) { Open(result); });
  if (launch.status == Status::kError) launch.status = Status::kUnavailable;
  if (launch.reason.ends_with("(exit code 0)"))
    launch.reason += "; is it a bridge? One in Python ends with serve(MyDevice())";
  return launch;
}

void Launcher::Stop() {
  Forget();
  connection_.reset();
}

std::string_view Launcher::OnnxOf(const Graph& graph, std::string& written) const {
  if (!facts_.value().wants_onnx) return {};
  return graph.onnx.empty() ? (written = WriteOnnxModel(graph)) : graph.onnx;
}

void Launcher::CheckOffered(const Graph& graph, const LaunchOptions& options) const {
  const DeviceFacts& facts = facts_.value();
  SupportedIf(graph.dynamic.empty() || facts.dynamic_shapes, "the bridge offers no dynamic shapes");
  SupportedIf(!graph.HasLayouts() || facts.layouts, "the bridge offers no choice of layout");
  if (options.given == nullptr) return;
  const std::string& format = options.given->format;
  SupportedIf(!facts.blob_format.empty(), "the bridge loads no blobs");
  SupportedIf(format.empty() || format == facts.blob_format, "the blob's format is ", format,
              ", and the bridge loads ", facts.blob_format);
}

sdk::Message Launcher::BuildRequest(const Graph& graph, const LaunchOptions& options, Launch& made,
                                    std::string& written) const {
  const double timeout = std::min(device_.timeouts.build, options.patience);
  if (options.given != nullptr) return sdk::EncodeLoad(graph, options.given->blob, timeout);
  if (device_.blobs == nullptr) return sdk::EncodeBuild(graph, OnnxOf(graph, written), timeout);
  made = device_.blobs->For(graph, interrupt_);
  if (const std::string& loads = facts_.value().blob_format;
      made.ran() && device_.blobs->format() != loads) {
    made = {Status::kUnavailable, Cat("the blobs' format is '", device_.blobs->format(),
                                      "', and the bridge loads '", loads, "'")};
  }
  return made.ran() ? sdk::EncodeLoad(graph, *made.blob, timeout) : sdk::Message();
}

void Launcher::Build(const Graph& graph, const LaunchOptions& options, Launch& launch) {
  CheckOffered(graph, options);
  std::string written;
  Launch made;
  const sdk::Message request = BuildRequest(graph, options, made, written);
  if (!made.ran()) {
    launch = std::move(made);
    return;
  }
  Reply reply = connection_->Ask(request, std::min(device_.timeouts.build, options.patience));
  if (!Accept(reply, Reply::Type::kBuilt, launch, options.given != nullptr)) return;
  const bool compiled = made.blob != nullptr;
  launch.numerics = WithDeviceRules(compiled ? made.numerics : reply.numerics, device_, graph);
  launch.kernel = std::move(compiled ? made.kernel : reply.kernel);
  launch.build_seconds = made.build_seconds + reply.seconds;
}

Launch Launcher::Compile(const Graph& graph) {
  constexpr uint64_t kLargestBlob = uint64_t{1} << 32;
  if (Launch start = Start(); start.status != Status::kPass) return start;
  return Guarded([&](Launch& launch) {
    CheckOffered(graph, {});
    std::string written;
    const double timeout = device_.timeouts.build;
    launch = CompiledFrom(connection_->Ask(
        sdk::EncodeCompile(graph, OnnxOf(graph, written), timeout), timeout, kLargestBlob));
    if (IsDeviceFault(launch.status)) launch.reason = "the compiler: " + launch.reason;
  });
}

Launch Launcher::Attempt(const Graph& graph, const std::vector<Tensor>& inputs,
                         const LaunchOptions& options) {
  if (Launch start = Start(); start.status != Status::kPass) return start;
  const auto attempt = [&](Launch& launch) {
    std::optional<Launch> kept = std::exchange(kept_, std::nullopt);
    if (kept && Serves(kept_results_, graph)) {
      launch = std::move(*kept);
    } else {
      Build(graph, options, launch);
    }
    if (launch.status != Status::kPass) return;
    if (options.keep) {
      kept_ = Launch{.numerics = launch.numerics, .kernel = launch.kernel};
      kept_results_ = Results(graph);
    }
    const double timeout = std::min(device_.timeouts.run, options.patience);
    const TimeLimit trip(kInf);
    // The run and the release each have the time-out.
    Reply reply =
        connection_->Ask(sdk::EncodeRun(graph, inputs, options.poison, !options.keep, timeout),
                         2 * timeout, PayloadLimit(graph));
    if (!Accept(reply, Reply::Type::kOutputs, launch, options.given != nullptr)) return;
    launch.outputs = std::move(reply.outputs);
    launch.run_seconds = reply.seconds;
    launch.device_seconds = reply.device_seconds;
    launch.copy_seconds = reply.copy_seconds;
    launch.trip_seconds = trip.elapsed();
  };
  // A search meets the same error again and again, and confirms what it finds in a fresh worker.
  // Its worker is spared as after a refusal, unless a device may be left in a bad state.
  const bool sparing = options.patience < kInf && facts_.value().evidence == Evidence::kHost;
  bool spared = false;
  Launch launch = Guarded([&](Launch& result) {
    attempt(result);
    spared = sparing && result.status == Status::kError;
    if (spared) result.status = Status::kUnsupported;
  });
  if (spared) launch.status = Status::kError;
  return launch;
}

std::optional<sdk::Usage> Launcher::Release() {
  std::optional<sdk::Usage> usage;
  Forget();
  if (connection_ == nullptr) return usage;
  Guarded([&](Launch& launch) {
    const double timeout = device_.timeouts.run;
    const Reply reply = connection_->Ask(sdk::EncodeRelease(timeout), timeout);
    if (Accept(reply, Reply::Type::kReleased, launch)) usage = reply.usage;
  });
  return usage;
}

std::string Launcher::SavedBuild(const Graph& graph, const LaunchOptions& options) const {
  sdk::Hello hello = HelloFor(device_);
  for (const auto& [name, secret] : device_.env) {
    hello.env.erase(name);
    hello.withheld.push_back(name);
  }
  std::string written;
  Launch made;
  const sdk::Message request = BuildRequest(graph, options, made, written);
  return made.ran() ? sdk::Bytes(sdk::EncodeHello(hello)) + sdk::Bytes(request) : "";
}

std::string Launcher::SavedRun(const Graph& graph, const std::vector<Tensor>& inputs,
                               const LaunchOptions& options) const {
  return sdk::Bytes(
      sdk::EncodeRun(graph, inputs, options.poison, !options.keep, device_.timeouts.run));
}

Launch Believed(const std::function<Launch()>& attempt, const std::function<void()>& restore) {
  Launch first = attempt();
  if (!IsDeviceFault(first.status) && first.status != Status::kUnavailable) return first;
  if (restore) restore();
  Launch second = attempt();
  if (first.status == Status::kUnavailable || IsDeviceFault(second.status)) return second;
  if (!second.ran()) return first;
  second.status = Status::kFlaky;
  second.reason =
      Cat(Name(first.status), " at first (", first.reason, "), but it ran in a fresh worker");
  second.log = std::move(first.log);
  return second;
}

Launch CompiledFrom(Reply reply) {
  Launch launch;
  if (!Accept(reply, Reply::Type::kCompiled, launch)) return launch;
  return {.numerics = reply.numerics,
          .kernel = std::move(reply.kernel),
          .build_seconds = reply.seconds,
          .blob = std::make_shared<sdk::Blob>(std::move(reply.blob))};
}

Reply CompileReply(const Launch& launch) {
  if (launch.ran()) {
    return {.type = Reply::Type::kCompiled,
            .blob = *launch.blob,
            .numerics = launch.numerics,
            .kernel = launch.kernel};
  }
  return {
      std::ranges::find(kFailures, launch.status, &std::pair<Reply::Type, Status>::second)->first,
      launch.reason};
}

Launch LaunchOp(Launcher& launcher, const Graph& graph, const std::vector<Tensor>& inputs,
                const LaunchOptions& options, const std::function<void()>& restore) {
  return Believed([&] { return launcher.Attempt(graph, inputs, options); }, restore);
}

Launch LaunchOp(const Device& device, const Graph& graph, const std::vector<Tensor>& inputs) {
  Launcher launcher(device);
  return LaunchOp(launcher, graph, inputs);
}

}  // namespace oprig
