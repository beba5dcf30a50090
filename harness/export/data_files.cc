#include "harness/export/data_files.h"

#include <nlohmann/json.hpp>

#include <cstring>

#include "bridges/sdk/messages.h"
#include "core/elements.h"
#include "core/file.h"
#include "harness/cases/case_writer.h"
#include "harness/cases/new_folder.h"
#include "harness/cases/npy.h"
#include "harness/cases/right_answer.h"
#include "harness/onnx/onnx.h"

namespace oprig {
namespace {

using Json = nlohmann::ordered_json;
using reference::Estimate;

std::string NpyOf(const Tensor& tensor) {
  if (IsNumpyType(tensor.dtype())) return WriteNpy(tensor);
  Tensor bits(ByteSize(tensor.dtype()) == 2 ? DType::kUInt16 : DType::kUInt8, tensor.shape());
  std::ranges::copy(tensor.bytes(), bits.mutable_bytes().begin());
  return WriteNpy(bits);
}

// The value of each bit pattern. float32 holds them all.
Tensor ValuesOfPatterns(DType dtype) {
  Tensor patterns(dtype, {PatternCount(dtype)});
  for (int64_t i = 0; i < patterns.size(); ++i)
    std::memcpy(&patterns.mutable_bytes()[i * ByteSize(dtype)], &i, ByteSize(dtype));
  return FromDoubles(DType::kFloat32, patterns.shape(), ToDoubles(patterns));
}

// One end of the ranges. Doubles would blur 64-bit integers, so those stay in their own type.
Tensor EndOf(const Estimate& y, std::span<const double> ends, std::span<const double> radii,
             int side) {
  Tensor wide = FromDoubles(DType::kFloat64, y.shape(), ends);
  if (IsFloat(y.dtype) || ByteSize(y.dtype) < 8) return wide;
  if (y.value.dtype() != y.dtype) return RightAnswer({y.dtype, wide});
  std::vector<WideInt> wholes(y.size());
  ReadElements(y.value, 0, wholes);
  for (size_t i = 0; i < wholes.size(); ++i) {
    const auto reach = static_cast<WideInt>(radii[i] < 0x1p64 ? radii[i] : 0x1p64);
    wholes[i] = std::clamp(wholes[i] + side * reach, Lowest(y.dtype), Highest(y.dtype));
  }
  Tensor end(y.dtype, y.shape());
  WriteElements(wholes, 0, end);
  return end;
}

void WriteRanges(const Estimate& y, const std::function<void(const char*, const Tensor&)>& save) {
  std::vector<double> value(y.size());
  std::vector<double> low(y.size());
  std::vector<double> high(y.size());
  ReadRanges(y, 0, {value, low, high});
  const std::vector<double> radii = CopyRadii(y);
  save("low", EndOf(y, low, radii, -1));
  save("high", EndOf(y, high, radii, 1));
  Tensor open(DType::kBool, y.shape());
  std::ranges::transform(radii, open.mutable_data<bool>(), [](double r) { return r == kInf; });
  save("open", open);
}

void WriteRun(const ExhibitRun& run, const std::string& folder, const FileSink& write) {
  const auto both = [&](const char* kind, size_t index, const Value& value, const Tensor& tensor) {
    write(Cat(folder, kind, index, ".pb"), WriteOnnxTensor(tensor, value.name));
    write(Cat(folder, kind, index, ".npy"), NpyOf(tensor));
  };
  size_t count = 0;
  for (size_t i = 0; i < run.inputs.size(); ++i) {
    const Value& input = run.graph.inputs[i];
    if (!input.constant) both("input_", count++, input, run.inputs[i].value);
  }
  for (size_t i = 0; i < run.expected.size(); ++i) {
    both("output_", i, run.graph.outputs[i], run.answers[i]);
    if (!run.open.empty()) continue;
    WriteRanges(run.expected[i], [&](const char* kind, const Tensor& tensor) {
      write(Cat(folder, kind, "_", i, ".npy"), WriteNpy(tensor));
    });
  }
}

Json PortsJson(const std::vector<Value>& values) {
  Json ports = Json::array();
  for (const Value& value : values) {
    if (value.constant) continue;
    Json& port = ports.emplace_back(Json{{"name", value.name}, {"type", Name(value.dtype)}});
    port["onnx_type"] = static_cast<int>(value.dtype);
    port["bits"] = BitSize(value.dtype);
    port["patterns"] = !IsNumpyType(value.dtype);
  }
  return ports;
}

// The same case with nothing left to draw or to choose.
Case WithGivenData(const Exhibit& exhibit) {
  const Case& source = *exhibit.source;
  const ExhibitRun& run = exhibit.runs.back();
  Case given{.graph = run.graph, .custom = source.custom, .compare = source.compare};
  DataSet& data = given.data_sets.emplace_back();
  for (size_t i = 0; i < run.inputs.size(); ++i) {
    std::optional<Tensor>& constant = given.graph.inputs[i].constant;
    data.inputs.push_back({constant.has_value(), run.inputs[i].value});
    constant.reset();
  }
  if (source.compare) data.outputs = source.data_sets.front().outputs;
  return given;
}

}  // namespace

bool IsNumpyType(DType dtype) { return FitsNpy(dtype) && dtype != DType::kBFloat16; }

void WriteTestData(const Exhibit& exhibit, const FileSink& write) {
  if (!exhibit.model.empty()) write("model.onnx", exhibit.model);
  if (exhibit.source->blob) write("model.blob", ReadFile(exhibit.source->blob->path));
  std::string folder;
  for (size_t i = 0; i < exhibit.runs.size(); ++i)
    WriteRun(exhibit.runs[i], folder = Cat("test_data_set_", i, "/"), write);
  for (size_t i = 0; i < exhibit.observed.size(); ++i)
    write(Cat(folder, "observed_", i, ".npy"), NpyOf(exhibit.observed[i]));
  std::set<DType> dtypes;
  for (const Value& output : exhibit.runs.back().graph.outputs) {
    if (!IsNumpyType(output.dtype) && dtypes.insert(output.dtype).second)
      write(Cat(output.dtype, "_values.npy"), WriteNpy(ValuesOfPatterns(output.dtype)));
  }
}

void WriteManifest(const Exhibit& exhibit, const FileSink& write) {
  const auto save = [&](const char* name, const Json& json) {
    write(name, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
  };
  const Graph& graph = exhibit.runs.back().graph;
  Json versions = {{"oprig", OPRIG_VERSION}, {"opset", graph.opset}, {"details", Json::object()}};
  if (const DeviceFacts* device = exhibit.device) {
    versions.update({{"runtime", device->runtime},
                     {"version", device->version},
                     {"evidence", sdk::Name(device->evidence)},
                     {"details", device->details}});
  }
  save("versions.json", versions);

  Json judged = Json::array();
  for (const ExhibitRun& run : exhibit.runs) judged.push_back(run.open.empty());
  save("test.json", {{"case", exhibit.source->id},
                     {"inputs", PortsJson(graph.inputs)},
                     {"outputs", PortsJson(graph.outputs)},
                     {"judged", judged},
                     {"fusable", exhibit.fusable},
                     {"rejected_as_a_whole", exhibit.rejected_as_a_whole}});
}

void WriteCaseFile(const Exhibit& exhibit, const FileSink& write) {
  const Case& source = *exhibit.source;
  if (source.blob) return;
  const auto save = [&](const std::string& tensor, const std::string& npy) {
    std::string path = "case_data/" + tensor + ".npy";
    write(path, npy);
    return path;
  };
  // A tensor with a named dimension cannot have values.
  const bool dynamic = !source.graph.dynamic.empty();
  const CaseStyle style{.name = PlainName(source.id),
                        .comment = source.id + (dynamic ? ", with data drawn anew" : ""),
                        .save = save};
  write("case.yaml", CaseYaml(dynamic ? source : WithGivenData(exhibit), style));
}

}  // namespace oprig
