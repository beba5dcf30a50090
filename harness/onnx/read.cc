// ONNX models and tensors as graphs and tensors.
#include <onnx/onnx_pb.h>

#include <algorithm>

#include "core/elements.h"
#include "core/packing.h"
#include "harness/onnx/onnx.h"

namespace oprig {
namespace {

Tensor FromPacked(DType dtype, Shape shape, std::string_view bytes) {
  Require(bytes.size() == PackedSize(dtype, ElementCount(shape)), "a tensor of ",
          Describe(dtype, shape), " has ", bytes.size(), " bytes");
  Tensor tensor(dtype, std::move(shape));
  Unpack(std::as_bytes(std::span(bytes)), tensor);
  return tensor;
}

// In its typed fields ONNX widens each element's bits, or each byte of packed ones.
template <typename Field>
Tensor FromField(DType dtype, Shape shape, const Field& field) {
  const size_t width = ByteSize(dtype);
  std::string bytes(field.size() * width, 0);
  for (int i = 0; i < field.size(); ++i) std::memcpy(&bytes[i * width], &field[i], width);
  return FromPacked(dtype, std::move(shape), bytes);
}

Tensor ReadTensor(const onnx::TensorProto& proto) {
  Require(proto.data_type() > 0, "a tensor has no element type");
  SupportedIf(proto.data_type() != onnx::TensorProto::STRING, "strings are out of scope");
  const std::optional<DType> dtype = DTypeFromOnnx(proto.data_type());
  SupportedIf(proto.data_type() != onnx::TensorProto::COMPLEX64 &&
                  proto.data_type() != onnx::TensorProto::COMPLEX128,
              "complex numbers are out of scope");
  if (!dtype) throw Unsupported(Cat("oprig has no ONNX element type ", proto.data_type()));
  SupportedIf(proto.data_location() != onnx::TensorProto::EXTERNAL, "a tensor with external data");
  Shape shape(proto.dims().begin(), proto.dims().end());
  if (proto.has_raw_data()) return FromPacked(*dtype, std::move(shape), proto.raw_data());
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

// Its indices are flat, or a row of coordinates each.
Tensor ReadSparseTensor(const onnx::SparseTensorProto& proto) {
  const Tensor values = ReadTensor(proto.values());
  const Tensor indices = ReadTensor(proto.indices());
  Tensor dense(values.dtype(), {proto.dims().begin(), proto.dims().end()});
  const Shape extent = indices.rank() == 1 ? Shape{dense.size()} : dense.shape();
  Require(indices.dtype() == DType::kInt64 && indices.size() == values.size() * std::ssize(extent),
          "a sparse tensor's indices do not fit its values");
  std::ranges::fill(dense.mutable_bytes(), std::byte{0});
  const size_t width = ByteSize(dense.dtype());
  const auto* index = indices.data<int64_t>();
  for (int64_t i = 0; i < values.size(); ++i) {
    int64_t flat = 0;
    for (const int64_t length : extent) {
      Require(*index >= 0 && *index < length, "a sparse tensor has an index out of range");
      flat = flat * length + *index++;
    }
    std::memcpy(&dense.mutable_bytes()[flat * width], &values.bytes()[i * width], width);
  }
  return dense;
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
    case onnx::AttributeProto::STRINGS:
      return Strings(proto.strings().begin(), proto.strings().end());
    case onnx::AttributeProto::TENSOR:
      return ReadTensor(proto.t());
    case onnx::AttributeProto::SPARSE_TENSOR:
      return ReadSparseTensor(proto.sparse_tensor());
    case onnx::AttributeProto::GRAPH:
      throw Unsupported("control flow is out of scope");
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
              "' is no tensor; sequences, optionals and maps are out of scope");
  SupportedIf(proto.type().tensor_type().elem_type() != onnx::TensorProto::STRING,
              "strings are out of scope");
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
