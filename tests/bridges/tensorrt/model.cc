#include "tests/bridges/tensorrt/model.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/elements.h"
#include "core/packing.h"
#include "core/strided.h"
#include "harness/onnx/onnx.h"
#include "reference/evaluate.h"
#include "tests/bridges/cuda/stand_in.h"

namespace oprig::stand_in {
namespace {

constexpr int kHwc = 8;
constexpr std::string_view kMagic = "stand-in-plan";

// By TensorRT's numbers.
constexpr std::array<std::string_view, 10> kTypes = {
    "float32", "float16",       "int8",     "int32", "bool",
    "uint8",   "float8_e4m3fn", "bfloat16", "int64", "int4"};

int TypeOf(DType dtype, int major) {
  if (dtype == DType::kFloat64) dtype = DType::kFloat32;
  if (dtype == DType::kInt64 && major == 8) dtype = DType::kInt32;
  const auto type = static_cast<int>(std::ranges::find(kTypes, Name(dtype)) - kTypes.begin());
  SupportedIf(type < (major == 8 ? 6 : std::ssize(kTypes)), "Failed to convert the type ", dtype);
  return type;
}

Tensor As(DType dtype, const Tensor& tensor) {
  if (tensor.dtype() == dtype) return tensor;
  std::vector<double> values = ToDoubles(tensor);
  for (double& value : values) {
    if (IsFloat(dtype)) break;
    value = std::clamp(std::isnan(value) ? 0 : std::nearbyint(value),
                       static_cast<double>(Lowest(dtype)), static_cast<double>(Highest(dtype)));
  }
  return FromDoubles(dtype, tensor.shape(), values);
}

Tensor RoundedToTf32(const Tensor& tensor) {
  if (tensor.dtype() != DType::kFloat32) return tensor;
  std::vector<double> values = ToDoubles(tensor);
  for (double& value : values) value = kTf32Format.Round(value);
  return FromDoubles(tensor.dtype(), tensor.shape(), values);
}

Tensor Transposed(const Tensor& tensor, const Ints& order) {
  const View view = PermutedView(tensor.shape(), order);
  Tensor result(tensor.dtype(), view.shape);
  CopyView(tensor, view, result);
  return result;
}

std::string Text(const Ints& values) { return Cat(values.size(), ' ', Join(values, " ")); }

void ReadInts(std::istream& in, Ints& values) {
  size_t count = 0;
  in >> count;
  values.resize(count);
  for (int64_t& value : values) in >> value;
}

}  // namespace

DType Slot::dtype() const { return ParseDType(kTypes.at(type)); }

Model Parsed(std::string onnx, int major) {
  const OnnxModel read = ReadOnnxModel(std::move(onnx));
  Model model{.major = major, .onnx = read.graph.onnx};
  std::set<std::string> on_host;
  for (const Node& node : read.graph.nodes) {
    model.needs_plugin |= !node.domain.empty();
    SupportedIf(node.op != "Det" && (node.domain.empty() || node.op == "Negate"),
                "No importer registered for op: ", node.op);
    if (node.op == "DequantizeLinear" && node.HasInput(2)) {
      const std::optional<Tensor>& zero = read.graph.Find(node.inputs[2]).constant;
      SupportedIf(!zero || zero->dtype() != DType::kInt32, "only activation types allowed");
    }
    model.has_qdq |= node.op == "QuantizeLinear" || node.op == "DequantizeLinear";
    model.data_dependent |=
        std::set<std::string>{"Compress", "NonMaxSuppression", "NonZero", "Unique"}.contains(
            node.op);
    if (node.op == "Reshape" || node.op == "Range") {
      on_host.insert(node.inputs.begin() + (node.op == "Reshape" ? 1 : 0), node.inputs.end());
    }
    if (node.op == "Shape") on_host.insert(node.outputs.front());
  }
  for (const std::vector<ValueInfo>* side : {&read.inputs, &read.outputs}) {
    size_t position = 0;
    for (const ValueInfo& declared : *side) {
      Slot& slot = model.slots.emplace_back(Slot{.name = declared.name,
                                                 .is_input = side == &read.inputs,
                                                 .position = position++,
                                                 .type = TypeOf(declared.dtype.value(), major),
                                                 .on_host = on_host.contains(declared.name),
                                                 .shape = declared.shape.value()});
      if (!slot.is_input && model.data_dependent) std::ranges::fill(slot.shape, -1);
    }
  }
  return model;
}

std::string Serialised(const Model& model) {
  std::string plan =
      Cat(kMagic, ' ', model.major, ' ', model.profiles, ' ', model.tf32, ' ', model.needs_plugin,
          ' ', model.data_dependent, ' ', model.slots.size(), ' ', model.onnx.size(), '\n');
  for (const Slot& slot : model.slots) {
    plan += Cat(slot.name, ' ', slot.is_input, ' ', slot.position, ' ', slot.type, ' ', slot.format,
                ' ', slot.on_host, ' ', Text(slot.shape), ' ', Text(slot.least), ' ',
                Text(slot.greatest), ' ', Text(slot.values), '\n');
  }
  return plan + model.onnx;
}

Model Deserialised(const std::string& plan, int major) {
  std::istringstream in(plan);
  std::string magic;
  Model model;
  size_t slots = 0;
  size_t size = 0;
  in >> magic >> model.major >> model.profiles >> model.tf32 >> model.needs_plugin >>
      model.data_dependent >> slots >> size;
  Require(magic == kMagic, "Magic tag does not match");
  Require(model.major == major, "Version tag does not match");
  model.slots.resize(slots);
  for (Slot& slot : model.slots) {
    in >> slot.name >> slot.is_input >> slot.position >> slot.type >> slot.format >> slot.on_host;
    for (Ints* list : {&slot.shape, &slot.least, &slot.greatest, &slot.values}) ReadInts(in, *list);
  }
  in.ignore(2, '\n');
  model.onnx.assign(std::istreambuf_iterator<char>(in), {});
  Require(model.onnx.size() == size, "Size specified in header does not match archive size");
  return model;
}

std::vector<Tensor> Computed(const Model& model, const std::vector<Tensor>& inputs) {
  OnnxModel read = ReadOnnxModel(model.onnx);
  Graph& graph = read.graph;
  for (Node& node : graph.nodes) {
    if (!node.domain.empty()) node = {.op = "Neg", .inputs = node.inputs, .outputs = node.outputs};
  }
  const bool tf32 = model.tf32 && graph.nodes.front().op == "MatMul";
  std::vector<reference::Estimate> given;
  for (Value& input : graph.inputs) {
    const size_t i = given.size();
    const Tensor data =
        input.constant ? *input.constant : As(read.inputs.at(i).dtype.value(), inputs.at(i));
    input.dtype = data.dtype();
    input.shape = data.shape();
    given.push_back(reference::Exactly(tf32 ? RoundedToTf32(data) : data));
  }
  // Where the range of a quantised result has two steps, its value is between them. Wide sums keep
  // that rare.
  const reference::Evaluation evaluation =
      reference::Evaluate(graph, given, {.compute = kFloat64Format});
  std::vector<Tensor> outputs(evaluation.outputs.size());
  for (const Slot& slot : model.slots) {
    if (!slot.is_input)
      outputs.at(slot.position) = As(slot.dtype(), evaluation.outputs.at(slot.position).value);
  }
  return outputs;
}

Tensor Read(const Slot& slot, const Shape& shape, const void* memory) {
  const bool hwc = slot.format == kHwc;
  Tensor stored(slot.dtype(), hwc ? PermutedView(shape, {0, 2, 3, 1}).shape : shape);
  const size_t size = PackedSize(stored.dtype(), stored.size());
  if (!slot.on_host) CheckOnDevice(memory, size);
  Unpack({static_cast<const std::byte*>(memory), size}, stored);
  return hwc ? Transposed(stored, {0, 3, 1, 2}) : stored;
}

void Write(const Slot& slot, const Tensor& tensor, void* memory) {
  const size_t size = PackedSize(tensor.dtype(), tensor.size());
  if (!slot.on_host) CheckOnDevice(memory, size);
  auto* bytes = static_cast<std::byte*>(memory);
  if (Fault() == "writes_nothing") return;
  Pack(slot.format == kHwc ? Transposed(tensor, {0, 2, 3, 1}) : tensor, {bytes, size});
  if (Fault() == "overruns") bytes[size] = {};
}

}  // namespace oprig::stand_in
