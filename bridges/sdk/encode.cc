// Messages to JSON.
#include "bridges/sdk/message_names.h"
#include "bridges/sdk/messages.h"

namespace oprig::sdk {
namespace {

template <typename Body>
Message Encode(std::string_view type, const Body& body) {
  Message message;
  JsonWriter json;
  json.Object([&] {
    json.Member("type", type);
    body(json, message.payload);
  });
  message.header = json.text();
  return message;
}

void WriteStrings(JsonWriter& json, const std::map<std::string, std::string>& strings) {
  json.Object([&] {
    for (const auto& [key, text] : strings) json.Member(key, text);
  });
}

void WriteTensor(JsonWriter& json, const Tensor& tensor, Payload& payload) {
  json.Object([&] {
    json.Member("dtype", Name(tensor.dtype()));
    json.Key("shape").List(tensor.shape());
  });
  payload.push_back(tensor.bytes());
}

void WriteTensors(JsonWriter& json, const std::vector<Tensor>& tensors, Payload& payload) {
  json.Array([&] {
    for (const Tensor& tensor : tensors) WriteTensor(json, tensor, payload);
  });
}

void WriteFloats(JsonWriter& json, const Floats& floats) {
  json.Array([&] {
    for (const float value : floats) json.Write(double{value});
  });
}

// Floats and lists of strings are wrapped, since neither an empty list nor "inf" would tell its
// type.
struct AttributeWriter {
  JsonWriter& json;
  Payload& payload;
  void operator()(const Tensor& value) const { WriteTensor(json, value, payload); }
  void operator()(const Strings& value) const {
    json.Object([&] { json.Key("strings").List(value); });
  }
  void operator()(int64_t value) const { json.Write(value); }
  void operator()(const std::string& value) const { json.Write(value); }
  void operator()(const Ints& value) const { json.List(value); }
  void operator()(float value) const {
    json.Object([&] { json.Member("float", double{value}); });
  }
  void operator()(const Floats& value) const {
    json.Object([&] { WriteFloats(json.Key("floats"), value); });
  }
};

void WriteAttributes(JsonWriter& json, const Attributes& attributes, Payload& payload) {
  json.Object([&] {
    for (const auto& [name, value] : attributes)
      std::visit(AttributeWriter{json.Key(name), payload}, value);
  });
}

void WriteNode(JsonWriter& json, const Node& node, Payload& payload) {
  json.Object([&] {
    json.Member("op", node.op);
    if (!node.domain.empty()) json.Member("domain", node.domain);
    json.Member("version", node.version);
    json.Key("inputs").List(node.inputs);
    json.Key("outputs").List(node.outputs);
    WriteAttributes(json.Key("attrs"), node.attrs, payload);
    WriteAttributes(json.Key("resolved"), node.resolved, payload);
  });
}

void WriteQuantisation(JsonWriter& json, const Quantisation& quant) {
  json.Object([&] {
    WriteFloats(json.Key("scale"), quant.scale);
    json.Key("zero_point").List(quant.zero_point);
    if (quant.axis) json.Member("axis", *quant.axis);
    if (quant.block_size > 0) json.Member("block_size", quant.block_size);
  });
}

void WriteValues(JsonWriter& json, const std::vector<Value>& values, Payload& payload) {
  json.Array([&] {
    for (const Value& value : values) {
      json.Object([&] {
        json.Member("name", value.name);
        json.Member("dtype", Name(value.dtype));
        json.Key("shape").List(value.shape);
        if (value.quant) WriteQuantisation(json.Key("quant"), *value.quant);
        if (value.constant) json.Member("const", true);
        if (value.layout != Layout::kAny) {
          json.Member("layout", kLayoutNames[static_cast<size_t>(value.layout)]);
        }
        if (!value.dims.empty()) json.Key("dims").List(value.dims);
      });
      if (value.constant) payload.push_back(value.constant->bytes());
    }
  });
}

// `model` is an ONNX model, or a blob that has these attributes.
Message EncodeGraph(std::string_view type, const Graph& graph, const Attributes& of_blob,
                    std::string_view model, double timeout) {
  return Encode(type, [&](JsonWriter& json, Payload& payload) {
    json.Member("timeout", timeout);
    json.Member("opset", graph.opset);
    WriteValues(json.Key("inputs"), graph.inputs, payload);
    json.Key("nodes").Array([&] {
      for (const Node& node : graph.nodes) WriteNode(json, node, payload);
    });
    if (!graph.intermediates.empty()) {
      WriteValues(json.Key("intermediates"), graph.intermediates, payload);
    }
    WriteValues(json.Key("outputs"), graph.outputs, payload);
    if (!graph.dynamic.empty()) {
      json.Key("dynamic").Object([&] {
        for (const auto& [name, sizes] : graph.dynamic) json.Key(name).List(sizes);
      });
    }
    if (!of_blob.empty()) WriteAttributes(json.Key("blob"), of_blob, payload);
    payload.push_back(std::as_bytes(std::span(model)));
  });
}

}  // namespace

std::string Bytes(const Message& message) {
  std::string bytes;
  FrameWriter(message.header, message.payload).AppendTo(bytes);
  return bytes;
}

Message EncodeHello(const Hello& hello) {
  return Encode("hello", [&](JsonWriter& json, Payload&) {
    json.Member("protocol", kProtocolVersion);
    json.Member("timeout", hello.timeout);
    json.Key("options").Object([&] {
      for (const auto& [name, value] : hello.options) {
        std::visit([&json = json.Key(name)](const auto& held) { json.Write(held); }, value);
      }
    });
    WriteStrings(json.Key("env"), hello.env);
    if (!hello.withheld.empty()) json.Key("withheld").List(hello.withheld);
    if (hello.compile_only) json.Member("compile_only", true);
  });
}

Message EncodeBuild(const Graph& graph, std::string_view onnx, double timeout) {
  return EncodeGraph("build", graph, {}, onnx, timeout);
}

Message EncodeCompile(const Graph& graph, std::string_view onnx, double timeout) {
  return EncodeGraph("compile", graph, {}, onnx, timeout);
}

Message EncodeLoad(const Graph& graph, const Blob& blob, double timeout) {
  return EncodeGraph("load", graph, blob.attrs, blob.bytes, timeout);
}

Message EncodeRun(const Graph& graph, const std::vector<Tensor>& inputs, uint8_t poison,
                  bool release, double timeout) {
  return Encode("run", [&](JsonWriter& json, Payload& payload) {
    json.Member("timeout", timeout);
    WriteTensors(json.Key("inputs"), inputs, payload);
    if (!graph.dynamic.empty()) {
      json.Key("output_shapes").Array([&] {
        for (const Value& output : graph.outputs) json.List(output.shape);
      });
    }
    json.Member("poison", poison);
    json.Member("release", release);
  });
}

Message EncodeRelease(double timeout) {
  return Encode("release", [&](JsonWriter& json, Payload&) { json.Member("timeout", timeout); });
}

Message EncodeReply(const Reply& reply) {
  const std::string_view type = kReplyNames[static_cast<size_t>(reply.type)];
  return Encode(type, [&](JsonWriter& json, Payload& payload) {
    if (!reply.reason.empty()) json.Member("reason", reply.reason);
    if (reply.invalid) json.Member("invalid", true);
    if (reply.seconds > 0) json.Member("seconds", reply.seconds);
    if (reply.device_seconds > 0) json.Member("device_seconds", reply.device_seconds);
    if (reply.copy_seconds > 0) json.Member("copy_seconds", reply.copy_seconds);
    if (!reply.kernel.empty()) json.Member("kernel", reply.kernel);
    if (reply.numerics != Numerics{}) WriteNumerics(json.Key("numerics"), reply.numerics);
    if (const std::optional<Usage>& usage = reply.usage) {
      json.Key("usage").Object([&] {
        json.Member("memory", usage->memory);
        json.Member("files", usage->files);
        json.Member("threads", usage->threads);
      });
    }
    if (reply.type == Reply::Type::kOutputs) {
      WriteTensors(json.Key("outputs"), reply.outputs, payload);
    } else if (reply.type == Reply::Type::kCompiled) {
      WriteAttributes(json.Key("blob"), reply.blob.attrs, payload);
      payload.push_back(std::as_bytes(std::span(reply.blob.bytes)));
    } else if (reply.type == Reply::Type::kReady) {
      json.Member("protocol", kProtocolVersion);
      json.Member("wants_onnx", reply.facts.wants_onnx);
      json.Member("dynamic_shapes", reply.facts.dynamic_shapes);
      json.Member("layouts", reply.facts.layouts);
      json.Member("blob_format", reply.facts.blob_format);
      WriteFacts(json, reply.facts);
    }
  });
}

void WriteNumerics(JsonWriter& json, const Numerics& numerics) {
  json.Object([&] {
    if (numerics.compute) json.Member("compute", numerics.compute->name);
    if (numerics.operands) json.Member("operands", numerics.operands->name);
    if (numerics.accumulate) json.Member("accumulate", numerics.accumulate->name);
    if (numerics.rounding == Rounding::kTruncate) json.Member("rounding", "truncate");
    if (numerics.store == Rounding::kTruncate) json.Member("store", "truncate");
    if (numerics.store_ulps > 0) json.Member("store_ulps", numerics.store_ulps);
    if (numerics.flush_subnormals) json.Member("flush_subnormals", true);
    if (!numerics.nan) json.Member("nan", false);
    if (!numerics.inf) json.Member("inf", false);
    if (numerics.function_ulps > 0) json.Member("function_ulps", numerics.function_ulps);
    if (numerics.function_error > 0) json.Member("function_error", numerics.function_error);
    if (numerics.requantise != Requantise::kNearest) {
      json.Member("requantise", kRequantiseNames[static_cast<size_t>(numerics.requantise)]);
    }
    if (numerics.requantise_error > 0) json.Member("requantise_error", numerics.requantise_error);
    if (numerics.winograd > 0) json.Member("winograd", numerics.winograd);
  });
}

void WriteFacts(JsonWriter& json, const DeviceFacts& facts) {
  json.Member("runtime", facts.runtime);
  json.Member("version", facts.version);
  json.Member("evidence", Name(facts.evidence));
  WriteStrings(json.Key("details"), facts.details);
}

std::string_view Name(Evidence evidence) { return kEvidenceNames[static_cast<size_t>(evidence)]; }

}  // namespace oprig::sdk
