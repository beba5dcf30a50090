// The messages between launcher and bridge, as values; docs/protocol.md specifies their JSON.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bridges/sdk/blob.h"
#include "bridges/sdk/frame.h"
#include "bridges/sdk/json_writer.h"
#include "bridges/sdk/usage.h"
#include "core/device_facts.h"
#include "core/graph.h"
#include "core/numerics.h"
#include "core/poison.h"

namespace oprig::sdk {

struct Hello {
  OptionValues options;
  std::map<std::string, std::string> env;
  double timeout = 0;
  // In a saved request: the variables whose values were left out.
  Strings withheld;
  bool compile_only = false;
};

struct Request {
  enum class Type : uint8_t { kBuild, kCompile, kLoad, kRun, kRelease };
  Type type = Type::kRelease;
  // In seconds.
  double timeout = 0;
  Graph graph;
  Blob blob;
  std::vector<Tensor> inputs;
  // Those due in this run, if the graph is dynamic.
  std::vector<Shape> output_shapes;
  uint8_t poison = kDefaultPoison;
  // Release the program before answering this run, which saves a round trip.
  bool release = false;
};

struct Reply {
  enum class Type : uint8_t {
    kReady,
    kBuilt,
    kCompiled,
    kOutputs,
    kReleased,
    kUnsupported,
    kFailed,
    // From the supervisor, as the last message.
    kDied,
    kTimedOut,
  };
  Type type = Type::kFailed;
  std::string reason;
  // Of a failure: whether the bridge blames what it was given.
  bool invalid = false;
  DeviceFacts facts;
  Blob blob;
  Numerics numerics;
  std::string kernel;
  std::vector<Tensor> outputs;
  // What the bridge spent on building or running, without the transfer.
  double seconds = 0;
  // Of a run, as in Io.
  double device_seconds = 0;
  double copy_seconds = 0;
  // After a release.
  std::optional<Usage> usage;
};

// A header, and a payload that points into the value that it was made from.
struct Message {
  std::string header;
  Payload payload;
};

// As it would be sent.
std::string Bytes(const Message& message);

Message EncodeHello(const Hello& hello);
// `onnx` goes in place of `graph.onnx`.
Message EncodeBuild(const Graph& graph, std::string_view onnx, double timeout);
Message EncodeCompile(const Graph& graph, std::string_view onnx, double timeout);
Message EncodeLoad(const Graph& graph, const Blob& blob, double timeout);
// `graph` has the shapes of this run.
Message EncodeRun(const Graph& graph, const std::vector<Tensor>& inputs, uint8_t poison,
                  bool release, double timeout);
Message EncodeRelease(double timeout);
Message EncodeReply(const Reply& reply);

// Reports write these two in the same form. Of numerics, only what is not the default is written.
void WriteNumerics(JsonWriter& json, const Numerics& numerics);
void WriteFacts(JsonWriter& json, const DeviceFacts& facts);
std::string_view Name(Evidence evidence);

// These throw ProtocolError. The last two read the frame to its end.
Hello DecodeHello(const std::string& header);
// Tensors are placed in the GuardedHeap, sealed.
Request DecodeRequest(const std::string& header, FrameReader& frame);
// Refuses a payload above `max_payload` before allocating anything.
Reply DecodeReply(const std::string& header, FrameReader& frame, uint64_t max_payload);

}  // namespace oprig::sdk
