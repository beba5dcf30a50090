// ONNX models and tensors as graphs and tensors.
#include <algorithm>

#include "core/elements.h"
#include "core/packing.h"
#include "harness/onnx/external_data.h"
#include "harness/onnx/mapped_file.h"

namespace oprig {
namespace {

Tensor FromPacked(DType dtype, Shape shape, std::string_view bytes) {
  Require(bytes.size() == PackedSize(dtype, ElementCount(shape)), "a tensor of ",
          Describe(dtype, shape), " has ", bytes.size(), " bytes");
  RefuseOddBools(dtype, bytes);
  Tensor tensor(dtype, std::move(shape));
  Unpack(std::as_bytes(std::span(bytes)), tensor);
  return tensor;
}

// In its typed fields ONNX widens each element's bits, or each byte of packed ones.
template <typename Field>
Tensor FromField(DType dtype, Shape shape, const Field& field) {
  const size_t width = ByteSize(dtype);
  std::string bytes(field.size() * width, 0);
  for (int i = 0; i < field.size(); ++i) {
    auto element = field[i];
    if constexpr (std::is_integral_v<decltype(element)>) {
      if (dtype == DType::kBool) element = element != 0;
      // Writers differ in whether they extend the sign.
      const WideInt span = WideInt{1} << (8 * width);
      Require(element >= -span / 2 && element < span, "a tensor of ", dtype, " has the value ",
              element);
    }
    std::memcpy(&bytes[i * width], &element, width);
  }
  return FromPacked(dtype, std::move(shape), bytes);
}

}  // namespace

DType ReadType(int code) {
  SupportedIf(code != onnx::TensorProto::STRING, "strings are out of scope");
  SupportedIf(code != onnx::TensorProto::COMPLEX64 && code != onnx::TensorProto::COMPLEX128,
              "complex numbers are out of scope");
  const std::optional<DType> dtype = DTypeFromOnnx(code);
  if (!dtype) throw Unsupported(Cat("oprig has no ONNX element type ", code));
  return *dtype;
}

Tensor ReadTensor(const onnx::TensorProto& proto) {
  Require(proto.data_type() > 0, "a tensor has no element type");
  const DType dtype = ReadType(proto.data_type());
  Shape shape(proto.dims().begin(), proto.dims().end());
  if (proto.has_raw_data()) return FromPacked(dtype, std::move(shape), proto.raw_data());
  switch (dtype) {
    case DType::kFloat32:
      return FromField(dtype, std::move(shape), proto.float_data());
    case DType::kFloat64:
      return FromField(dtype, std::move(shape), proto.double_data());
    case DType::kInt64:
      return FromField(dtype, std::move(shape), proto.int64_data());
    case DType::kUInt32:
    case DType::kUInt64:
      return FromField(dtype, std::move(shape), proto.uint64_data());
    default:
      return FromField(dtype, std::move(shape), proto.int32_data());
  }
}

// Its indices are flat, or a row of coordinates each.
Tensor ReadSparseTensor(const onnx::SparseTensorProto& proto) {
  const Tensor values = ReadTensor(proto.values());
  // One that is all zeros needs none.
  const Tensor indices =
      values.size() == 0 ? Tensor(DType::kInt64, {0}) : ReadTensor(proto.indices());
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

ValueInfo ReadValueInfo(const onnx::ValueInfoProto& proto) {
  SupportedIf(!proto.has_type() || proto.type().has_tensor_type(), "'", proto.name(),
              "' is no tensor; sequences, optionals and maps are out of scope");
  const onnx::TypeProto::Tensor& type = proto.type().tensor_type();
  ValueInfo declared{proto.name()};
  if (type.elem_type() != onnx::TensorProto::UNDEFINED) declared.dtype = ReadType(type.elem_type());
  if (type.has_shape()) {
    Shape& shape = declared.shape.emplace();
    for (const auto& dim : type.shape().dim()) {
      shape.push_back(dim.has_dim_value() ? dim.dim_value() : -1);
      declared.dims.push_back(dim.dim_param());
    }
  }
  return declared;
}

namespace {

Node ReadNode(const onnx::NodeProto& proto) {
  Node node{.op = proto.op_type(),
            .domain = IsDefaultDomain(proto.domain()) ? "" : proto.domain(),
            .inputs = {proto.input().begin(), proto.input().end()},
            .outputs = {proto.output().begin(), proto.output().end()}};
  for (const onnx::AttributeProto& attribute : proto.attribute()) {
    const bool fresh = node.attrs.emplace(attribute.name(), ReadAttribute(attribute)).second;
    Require(fresh, node.op, " has the attribute '", attribute.name(), "' twice");
  }
  return node;
}

std::vector<Value> ReadInitialisers(const onnx::GraphProto& proto) {
  std::vector<Value> constants;
  const auto add = [&](const std::string& name, const Tensor& tensor) {
    constants.push_back({name, tensor.dtype(), tensor.shape(), {}, tensor});
  };
  for (const onnx::TensorProto& dense : proto.initializer()) add(dense.name(), ReadTensor(dense));
  for (const onnx::SparseTensorProto& sparse : proto.sparse_initializer())
    add(sparse.values().name(), ReadSparseTensor(sparse));
  return constants;
}

}  // namespace

void ValueInfo::Check(DType actual_dtype, const Shape& actual_shape) const {
  Require(dtype.value_or(actual_dtype) == actual_dtype, "the model declares '", name, "' as ",
          dtype.value_or(actual_dtype), ", but it is ", actual_dtype);
  const auto fits = [](int64_t dim, int64_t actual) { return dim < 0 || dim == actual; };
  if (!shape || std::ranges::equal(*shape, actual_shape, fits)) return;
  std::vector<std::string> sizes;
  sizes.reserve(shape->size());
  for (const int64_t dim : *shape) sizes.push_back(dim < 0 ? "?" : std::to_string(dim));
  throw InvalidInput(Cat("the model declares '", name, "' as [", Join(sizes), "], but it is ",
                         ToString(actual_shape)));
}

OnnxModel ReadOnnxModel(std::string bytes, const std::filesystem::path& folder) {
  onnx::ModelProto parsed;
  Require(parsed.ParseFromString(bytes) && parsed.graph().output_size() > 0,
          "this is not an ONNX model, or it is damaged");
  ExternalData external(folder);
  external.Inline(*parsed.mutable_graph());
  if (!external.unused()) {
    // A device may have no way to those files.
    SupportedIf(parsed.ByteSizeLong() <= INT32_MAX, kTooLargeToSend);
    bytes = parsed.SerializeAsString();
  }
  OnnxModel model{{.onnx = std::move(bytes)}};
  Graph& graph = model.graph;
  for (const onnx::OperatorSetIdProto& opset : parsed.opset_import()) {
    if (IsDefaultDomain(opset.domain())) graph.opset = static_cast<int>(opset.version());
  }
  const onnx::GraphProto& proto = parsed.graph();
  const std::vector<Value> constants = ReadInitialisers(proto);
  for (const onnx::ValueInfoProto& input : proto.input()) {
    model.inputs.push_back(ReadValueInfo(input));
    if (std::ranges::count(constants, input.name(), &Value::name) == 0)
      graph.inputs.push_back({input.name()});
  }
  graph.inputs.insert(graph.inputs.end(), constants.begin(), constants.end());
  for (const onnx::NodeProto& node : proto.node()) graph.nodes.push_back(ReadNode(node));
  for (const onnx::ValueInfoProto& output : proto.output()) {
    model.outputs.push_back(ReadValueInfo(output));
    graph.outputs.push_back({output.name()});
  }
  return model;
}

NamedTensor ReadOnnxTensor(const std::string& bytes, const std::filesystem::path& folder) {
  onnx::TensorProto proto;
  Require(proto.ParseFromString(bytes), "this is not an ONNX tensor, or it is damaged");
  ExternalData(folder).Inline(proto);
  return {proto.name(), ReadTensor(proto)};
}

}  // namespace oprig
