// JSON to messages.
#include <nlohmann/json.hpp>

#include <limits>
#include <utility>

#include "bridges/sdk/guarded_heap.h"
#include "bridges/sdk/message_names.h"
#include "bridges/sdk/messages.h"
#include "bridges/sdk/pages_ahead.h"

namespace oprig::sdk {
namespace {

using Json = nlohmann::json;

// Runs `decode` on the parsed header, and calls whatever is wrong with it a ProtocolError.
template <typename Decoder>
auto Decode(const std::string& header, const Decoder& decode) {
  try {
    return decode(Json::parse(header));
  } catch (const Json::exception& error) {
    throw ProtocolError(error.what());
  } catch (const InvalidInput& error) {
    throw ProtocolError(error.what());
  }
}

const std::string& Text(const Json& json) { return json.get_ref<const std::string&>(); }

template <typename Enum>
Enum ReadEnum(const Json& json, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, Text(json));
  if (found == names.end()) throw ProtocolError(Cat("'", Text(json), "' is none of ", Join(names)));
  return static_cast<Enum>(found - names.begin());
}

// The library's own conversion takes 2.5 for 2, and is undefined for 1e300.
template <typename Integer = int64_t>
Integer Whole(const Json& json) {
  const bool fits = json.is_number_unsigned()
                        ? std::in_range<Integer>(json.get<uint64_t>())
                        : json.is_number_integer() && std::in_range<Integer>(json.get<int64_t>());
  if (!fits)
    throw ProtocolError(Cat("expected a whole number in range, not ",
                            json.is_number() ? json.dump() : json.type_name()));
  return json.get<Integer>();
}

Ints Wholes(const Json& json) {
  Ints values;
  for (const Json& item : json.get_ref<const Json::array_t&>()) values.push_back(Whole(item));
  return values;
}

void CheckVersion(const Json& json) {
  const int version = Whole<int>(json.at("protocol"));
  Require(version == kProtocolVersion, "the other side speaks protocol ", version, ", this one ",
          kProtocolVersion, "; build both from one release");
}

float ReadFloat(const Json& json) {
  if (!json.is_string()) return json.get<float>();
  const std::string& text = Text(json);
  if (text == "nan") return std::numeric_limits<float>::quiet_NaN();
  Require(text == "inf" || text == "-inf", "'", text, "' is no float");
  return static_cast<float>(text == "inf" ? kInf : -kInf);
}

Floats ReadFloats(const Json& json) {
  Floats floats;
  for (const Json& item : json) floats.push_back(ReadFloat(item));
  return floats;
}

// The type and shape of the next tensor in the payload.
std::pair<DType, Shape> ReadForm(const Json& json, const FrameReader& frame) {
  const DType dtype = ParseDType(Text(json.at("dtype")));
  Shape shape = Wholes(json.at("shape"));
  if (ElementCount(shape) * ByteSize(dtype) > frame.payload_left()) {
    throw ProtocolError(Cat("too few bytes for a tensor of ", Describe(dtype, shape)));
  }
  return {dtype, std::move(shape)};
}

Tensor ReadUnguarded(const Json& json, FrameReader& frame) {
  auto [dtype, shape] = ReadForm(json, frame);
  Tensor tensor(dtype, std::move(shape));
  const PagesAhead ahead(tensor.mutable_bytes());
  frame.ReadPayload(tensor.mutable_bytes());
  return tensor;
}

Attribute ReadAttribute(const Json& json, FrameReader& frame) {
  if (json.is_string()) return Text(json);
  if (json.is_array()) return Wholes(json);
  if (json.is_number()) return Whole(json);
  if (json.contains("float")) return ReadFloat(json.at("float"));
  if (json.contains("strings")) return json.at("strings").get<Strings>();
  if (json.contains("dtype")) return ReadUnguarded(json, frame);
  return ReadFloats(json.at("floats"));
}

Attributes ReadAttributes(const Json& json, FrameReader& frame) {
  Attributes attributes;
  for (const auto& [name, value] : json.get_ref<const Json::object_t&>()) {
    attributes.emplace_hint(attributes.end(), name, ReadAttribute(value, frame));
  }
  return attributes;
}

Node ReadNode(const Json& json, FrameReader& frame) {
  return {.op = json.at("op"),
          .domain = json.value("domain", ""),
          .version = Whole<int>(json.at("version")),
          .inputs = json.at("inputs"),
          .outputs = json.at("outputs"),
          .attrs = ReadAttributes(json.at("attrs"), frame),
          .resolved = ReadAttributes(json.at("resolved"), frame)};
}

Quantisation ReadQuantisation(const Json& json) {
  Quantisation quant{.scale = ReadFloats(json.at("scale")),
                     .zero_point = Wholes(json.at("zero_point"))};
  if (json.contains("block_size")) quant.block_size = Whole(json.at("block_size"));
  if (json.contains("axis")) quant.axis = Whole(json.at("axis"));
  return quant;
}

Tensor ReadSealed(const Json& json, FrameReader& frame, const std::string& label) {
  auto [dtype, shape] = ReadForm(json, frame);
  return GuardedHeap::Get().NewInput(dtype, std::move(shape), label,
                                     [&](std::span<std::byte> piece) { frame.ReadPayload(piece); });
}

std::vector<Value> ReadValues(const Json& json, FrameReader& frame) {
  std::vector<Value> values;
  for (const Json& item : json) {
    Value& value = values.emplace_back();
    value.name = item.at("name");
    value.dtype = ParseDType(Text(item.at("dtype")));
    value.shape = Wholes(item.at("shape"));
    if (item.contains("quant")) value.quant = ReadQuantisation(item.at("quant"));
    if (item.contains("layout")) value.layout = ReadEnum<Layout>(item.at("layout"), kLayoutNames);
    if (item.contains("dims")) item.at("dims").get_to(value.dims);
    if (item.value("const", false)) value.constant = ReadSealed(item, frame, "input " + value.name);
  }
  return values;
}

Graph ReadGraph(const Json& json, FrameReader& frame) {
  Graph graph{.opset = Whole<int>(json.at("opset")),
              .inputs = ReadValues(json.at("inputs"), frame)};
  for (const Json& node : json.at("nodes")) graph.nodes.push_back(ReadNode(node, frame));
  if (json.contains("intermediates")) {
    graph.intermediates = ReadValues(json.at("intermediates"), frame);
  }
  graph.outputs = ReadValues(json.at("outputs"), frame);
  if (json.contains("dynamic")) {
    for (const auto& [name, sizes] : json.at("dynamic").get_ref<const Json::object_t&>())
      graph.dynamic[name] = Wholes(sizes);
  }
  return graph;
}

std::string ReadRest(FrameReader& frame) {
  std::string bytes(frame.payload_left(), '\0');
  frame.ReadPayload(std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

Blob ReadBlob(const Json& json, FrameReader& frame) {
  Blob blob;
  if (json.contains("blob")) blob.attrs = ReadAttributes(json.at("blob"), frame);
  blob.bytes = ReadRest(frame);
  return blob;
}

OptionValue ReadOption(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer()) return json.get<int64_t>();
  if (json.is_number()) return json.get<double>();
  return Text(json);
}

Numerics ReadNumerics(const Json& json) {
  Numerics numerics;
  for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
    Require(value.is_primitive(), "numerics '", key, "' is not a plain value");
    numerics.Set(key, value.is_string() ? Text(value) : value.dump());
  }
  return numerics;
}

DeviceFacts ReadFacts(const Json& json) {
  CheckVersion(json);
  return {.runtime = json.at("runtime"),
          .version = json.at("version"),
          .evidence = ReadEnum<Evidence>(json.at("evidence"), kEvidenceNames),
          .details = json.at("details"),
          .wants_onnx = json.at("wants_onnx"),
          .dynamic_shapes = json.value("dynamic_shapes", false),
          .layouts = json.value("layouts", false),
          .blob_format = json.value("blob_format", "")};
}

}  // namespace

Hello DecodeHello(const std::string& header) {
  return Decode(header, [](const Json& json) {
    CheckVersion(json);
    Hello hello{.env = json.at("env"),
                .timeout = json.at("timeout"),
                .withheld = json.value("withheld", Strings()),
                .compile_only = json.value("compile_only", false)};
    for (const auto& [name, value] : json.at("options").get_ref<const Json::object_t&>()) {
      hello.options.emplace(name, ReadOption(value));
    }
    return hello;
  });
}

Request DecodeRequest(const std::string& header, FrameReader& frame) {
  return Decode(header, [&](const Json& json) {
    Request request{.type = ReadEnum<Request::Type>(json.at("type"), kRequestNames),
                    .timeout = json.at("timeout")};
    if (request.type == Request::Type::kBuild || request.type == Request::Type::kCompile) {
      request.graph = ReadGraph(json, frame);
      request.graph.onnx = ReadRest(frame);
    } else if (request.type == Request::Type::kLoad) {
      request.graph = ReadGraph(json, frame);
      request.blob = ReadBlob(json, frame);
    } else if (request.type == Request::Type::kRun) {
      request.poison = Whole<uint8_t>(json.at("poison"));
      request.release = json.at("release");
      if (json.contains("output_shapes")) {
        for (const Json& shape : json.at("output_shapes"))
          request.output_shapes.push_back(Wholes(shape));
      }
      for (const Json& input : json.at("inputs")) {
        const std::string label = "input " + std::to_string(request.inputs.size());
        request.inputs.push_back(ReadSealed(input, frame, label));
      }
    }
    frame.EndFrame();
    return request;
  });
}

Reply DecodeReply(const std::string& header, FrameReader& frame, uint64_t max_payload) {
  if (frame.payload_left() > max_payload) {
    throw ProtocolError(Cat("a reply of ", frame.payload_left(), " bytes, far above what is due"));
  }
  return Decode(header, [&](const Json& json) {
    Reply reply{.type = ReadEnum<Reply::Type>(json.at("type"), kReplyNames),
                .reason = json.value("reason", ""),
                .invalid = json.value("invalid", false),
                .kernel = json.value("kernel", ""),
                .seconds = json.value("seconds", 0.0),
                .device_seconds = json.value("device_seconds", 0.0),
                .copy_seconds = json.value("copy_seconds", 0.0)};
    if (json.contains("numerics")) reply.numerics = ReadNumerics(json.at("numerics"));
    if (const auto usage = json.find("usage"); usage != json.end())
      reply.usage = {Whole(usage->at("memory")), Whole(usage->at("files")),
                     Whole(usage->at("threads"))};
    if (reply.type == Reply::Type::kReady) {
      reply.facts = ReadFacts(json);
    } else if (reply.type == Reply::Type::kCompiled) {
      reply.blob = ReadBlob(json, frame);
    } else if (reply.type == Reply::Type::kOutputs) {
      for (const Json& output : json.at("outputs")) {
        reply.outputs.push_back(ReadUnguarded(output, frame));
      }
    }
    frame.EndFrame();
    return reply;
  });
}

}  // namespace oprig::sdk
