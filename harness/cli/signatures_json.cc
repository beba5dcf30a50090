#include "harness/cli/signatures_json.h"

#include "bridges/sdk/json_writer.h"
#include "reference/registry.h"

namespace oprig {
namespace {

using sdk::JsonWriter;

void WritePort(JsonWriter& json, const reference::Port& port) {
  json.Member("name", port.name);
  json.Member("variable", port.type);
  json.Key("types").Array([&] {
    for (const DType dtype : port.types.List()) json.Write(Name(dtype));
  });
  json.Member("optional", port.optional);
  json.Member("variadic", port.variadic);
  json.Member("parameter", port.parameter);
}

void WriteAttr(JsonWriter& json, const reference::Attr& attr) {
  constexpr std::array<std::string_view, 8> kTypes = {"int",    "float",   "string", "ints",
                                                      "floats", "strings", "tensor", "dtype"};
  json.Member("name", attr.name);
  json.Member("type", kTypes[static_cast<size_t>(attr.type)]);
  json.Member("required", attr.required);
  if (!attr.choices.empty()) json.Key("choices").List(attr.choices);
  if (!attr.fallback) return;
  std::visit(
      [&]<typename T>(const T& value) {
        if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
          json.Member("default", value);
        } else if constexpr (!std::is_same_v<T, Tensor>) {
          json.Key("default").List(value);
        }
      },
      *attr.fallback);
}

template <typename Parts, typename Writer>
void WriteObjects(JsonWriter& json, const Parts& parts, const Writer& write) {
  json.Array([&] {
    for (const auto& part : parts) json.Object([&] { write(json, part); });
  });
}

void WriteSignature(JsonWriter& json, const reference::Signature& signature) {
  json.Member("op", signature.op->name);
  json.Member("version", signature.version);
  WriteObjects(json.Key("inputs"), signature.inputs, WritePort);
  WriteObjects(json.Key("outputs"), signature.outputs, WritePort);
  WriteObjects(json.Key("attrs"), signature.attrs, WriteAttr);
}

}  // namespace

std::string SignaturesJson() {
  JsonWriter json;
  WriteObjects(json, reference::AllSignatures(), WriteSignature);
  return json.text();
}

}  // namespace oprig
