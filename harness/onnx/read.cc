// ONNX models and tensors as graphs and tensors.
#include <onnx/onnx_pb.h>

#include <algorithm>

#include "core/elements.h"
#include "harness/onnx/onnx.h"

namespace oprig {
namespace {

// ONNX widens small types in its typed fields, and keeps 16-bit floats there as their bits.
template <typename Field>
Tensor FromField(DType dtype, Shape shape, const Field& field) {
  Require(field.size() == ElementCount(shape), "a tensor of ", Describe(dtype, shape), " has ",
          field.size(), " elements");
  Tensor tensor(dtype, std::move(shape));
  const size_t width = ByteSize(dtype);
  for (int i = 0; i < field.size(); ++i) {
    std::memcpy(tensor.mutable_data<std::byte>() + i * width, &field[i], width);
  }
  return tensor;
}

Tensor ReadTensor(const onnx::TensorProto& proto) {
  Require(proto.data_type() > 0, "a tensor has no element type");
  const std::optional<DType> dtype = DTypeFromOnnx(proto.data_type());
  if (!dtype) throw Unsupported(Cat("oprig has no ONNX element type ", proto.data_type()));
  SupportedIf(proto.data_location() != onnx::TensorProto::EXTERNAL, "a tensor with external data");
  Shape shape(proto.dims().begin(), proto.dims().end());
  if (proto.has_raw_data()) {
    const std::string& raw = proto.raw_data();
    Require(raw.size() == ElementCount(shape) * ByteSize(*dtype), "a tensor of ",
            Describe(*dtype, shape), " has ", raw.size(), " bytes");
    Tensor tensor(*dtype, std::move(shape));
    std::ranges::copy(raw, tensor.mutable_data<char>());
    return tensor;
  }
  switch (*dtype) {
    case DType::kFloat32:
      return FromField(*dtype, std::move(shape), proto.float_data());
    case DType::kFloat64:
      return FromField(*dtype, std::move(shape), proto.double_data());
    case DType::kInt64:
      return FromField(*dtype, std::move(shape), proto.int64_data());
    case DType::kUInt32:
    case DType::kUInt64:
      return FromField(*dtype, std::move(shape), proto.uint64_data());
    default:
      return FromField(*dtype, std::move(shape), proto.int32_data());
  }
}

Attribute ReadAttribute(const onnx::AttributeProto& proto) {
  switch (proto.type()) {
    case onnx::AttributeProto::INT:
      return proto.i();
    case onnx::AttributeProto::FLOAT:
      return proto.f();
    case onnx::AttributeProto::STRING:
      return proto.s();
    case onnx::AttributeProto::INTS:
      return Ints(proto.ints().begin(), proto.ints().end());
    case onnx::AttributeProto::FLOATS:
      return Floats(proto.floats().begin(), proto.floats().end());
    default:
      throw Unsupported(Cat("attribute '", proto.name(), "' is of type ",
                            onnx::AttributeProto::AttributeType_Name(proto.type())));
  }
}

bool IsDefaultDomain(const std::string& domain) { return domain.empty() || domain == "ai.onnx"; }

Node ReadNode(const onnx::NodeProto& proto) {
  Node node{.op = proto.op_type(),
            .domain = IsDefaultDomain(proto.domain()) ? "" : proto.domain(),
            .inputs = {proto.input().begin(), proto.input().end()},
            .outputs = {proto.output().begin(), proto.output().end()}};
  for (const onnx::AttributeProto& attribute : proto.attribute()) {
    node.attrs.emplace(attribute.name(), ReadAttribute(attribute));
  }
  return node;
}

Value ReadValue(const onnx::ValueInfoProto& proto) {
  SupportedIf(!proto.has_type() || proto.type().has_tensor_type(), "'", proto.name(),
              "' is not a tensor");
  return {proto.name()};
}

}  // namespace

Graph ReadOnnxModel(std::string bytes) {
  onnx::ModelProto model;
  Require(model.ParseFromString(bytes) && model.graph().output_size() > 0,
          "this is not an ONNX model, or it is damaged");
  Graph graph{.onnx = std::move(bytes)};
  for (const onnx::OperatorSetIdProto& opset : model.opset_import()) {
    if (IsDefaultDomain(opset.domain())) graph.opset = static_cast<int>(opset.version());
  }
  const onnx::GraphProto& proto = model.graph();
  for (const onnx::ValueInfoProto& input : proto.input()) {
    const auto same_name = [&](const onnx::TensorProto& t) { return t.name() == input.name(); };
    if (std::ranges::none_of(proto.initializer(), same_name))
      graph.inputs.push_back(ReadValue(input));
  }
  for (const onnx::TensorProto& initialiser : proto.initializer()) {
    const Tensor tensor = ReadTensor(initialiser);
    graph.inputs.push_back({initialiser.name(), tensor.dtype(), tensor.shape(), {}, tensor});
  }
  for (const onnx::NodeProto& node : proto.node()) graph.nodes.push_back(ReadNode(node));
  for (const onnx::ValueInfoProto& output : proto.output())
    graph.outputs.push_back(ReadValue(output));
  return graph;
}

Tensor ReadOnnxTensor(const std::string& bytes) {
  onnx::TensorProto proto;
  Require(proto.ParseFromString(bytes), "this is not an ONNX tensor, or it is damaged");
  return ReadTensor(proto);
}

}  // namespace oprig
