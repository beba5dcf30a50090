// A graph as an ONNX model.
#include <google/protobuf/arena.h>
#include <onnx.pb.h>

#include <array>
#include <numeric>

#include "core/packing.h"
#include "harness/onnx/onnx.h"
#include "harness/onnx/qdq.h"

namespace oprig {
namespace {

// The oldest file format that goes with an opset, since runtimes refuse newer ones. 4 is the first
// in which an initialiser need not be an input.
int IrVersion(int opset) {
  constexpr std::array<std::pair<int, int>, 9> kFirstOpsets = {
      {{25, 13}, {24, 12}, {23, 11}, {21, 10}, {19, 9}, {15, 8}, {12, 7}, {11, 6}, {10, 5}}};
  for (const auto& [first, version] : kFirstOpsets) {
    if (opset >= first) return version;
  }
  return 4;
}

void WriteTensor(const Tensor& tensor, onnx::TensorProto& proto) {
  proto.set_data_type(static_cast<int>(tensor.dtype()));
  proto.mutable_dims()->Add(tensor.shape().begin(), tensor.shape().end());
  std::string& raw = *proto.mutable_raw_data();
  raw.resize(PackedSize(tensor.dtype(), tensor.size()));
  Pack(tensor, std::as_writable_bytes(std::span(raw)));
}

// With every element listed.
void WriteSparseTensor(const Tensor& tensor, onnx::SparseTensorProto& proto) {
  Tensor indices(DType::kInt64, {tensor.size()});
  std::iota(indices.mutable_data<int64_t>(), indices.mutable_data<int64_t>() + tensor.size(), 0);
  proto.mutable_dims()->Add(tensor.shape().begin(), tensor.shape().end());
  WriteTensor(tensor.Reshaped({tensor.size()}), *proto.mutable_values());
  WriteTensor(indices, *proto.mutable_indices());
}

struct AttributeWriter {
  onnx::AttributeProto& proto;

  void operator()(int64_t value) const {
    proto.set_type(onnx::AttributeProto::INT);
    proto.set_i(value);
  }
  void operator()(float value) const {
    proto.set_type(onnx::AttributeProto::FLOAT);
    proto.set_f(value);
  }
  void operator()(const std::string& value) const {
    proto.set_type(onnx::AttributeProto::STRING);
    proto.set_s(value);
  }
  void operator()(const Ints& values) const {
    proto.set_type(onnx::AttributeProto::INTS);
    proto.mutable_ints()->Add(values.begin(), values.end());
  }
  void operator()(const Floats& values) const {
    proto.set_type(onnx::AttributeProto::FLOATS);
    proto.mutable_floats()->Add(values.begin(), values.end());
  }
  void operator()(const Strings& values) const {
    proto.set_type(onnx::AttributeProto::STRINGS);
    for (const std::string& value : values) proto.add_strings(value);
  }
  void operator()(const Tensor& value) const {
    const bool sparse = proto.name().starts_with("sparse_");
    proto.set_type(sparse ? onnx::AttributeProto::SPARSE_TENSOR : onnx::AttributeProto::TENSOR);
    if (sparse) return WriteSparseTensor(value, *proto.mutable_sparse_tensor());
    WriteTensor(value, *proto.mutable_t());
  }
};

void WriteNode(const Node& node, onnx::NodeProto& proto) {
  proto.set_op_type(node.op);
  proto.set_domain(node.domain);
  for (const std::string& name : node.inputs) proto.add_input(name);
  for (const std::string& name : node.outputs) proto.add_output(name);
  for (const auto& [name, value] : node.attrs) {
    onnx::AttributeProto& attribute = *proto.add_attribute();
    attribute.set_name(name);
    std::visit(AttributeWriter{attribute}, value);
  }
}

// Unless it is `sized`, only its rank is told.
void WriteValue(const Value& value, bool sized, onnx::ValueInfoProto& proto) {
  proto.set_name(value.name);
  auto& type = *proto.mutable_type()->mutable_tensor_type();
  type.set_elem_type(static_cast<int>(value.dtype));
  auto& shape = *type.mutable_shape();
  for (size_t i = 0; i < value.shape.size(); ++i) {
    auto& dim = *shape.add_dim();
    if (!value.dims.empty() && !value.dims[i].empty()) {
      dim.set_dim_param(value.dims[i]);
    } else if (sized) {
      dim.set_dim_value(value.shape[i]);
    }
  }
}

std::string Serialised(const Graph& graph) {
  google::protobuf::Arena arena;
  auto& model = *google::protobuf::Arena::CreateMessage<onnx::ModelProto>(&arena);
  model.set_ir_version(IrVersion(graph.opset));
  model.set_producer_name("oprig");
  model.add_opset_import()->set_version(graph.opset);
  for (const Node& node : graph.nodes) {
    if (node.domain.empty()) continue;
    onnx::OperatorSetIdProto& domain = *model.add_opset_import();
    domain.set_domain(node.domain);
    domain.set_version(node.version);
  }
  onnx::GraphProto& proto = *model.mutable_graph();
  proto.set_name("case");
  for (const Node& node : graph.nodes) WriteNode(node, *proto.add_node());
  for (const Value& input : graph.inputs) {
    if (input.constant) {
      onnx::TensorProto& initialiser = *proto.add_initializer();
      initialiser.set_name(input.name);
      WriteTensor(*input.constant, initialiser);
    } else {
      WriteValue(input, true, *proto.add_input());
    }
  }
  const bool sized = graph.dynamic.empty();
  for (const Value& value : graph.intermediates) WriteValue(value, sized, *proto.add_value_info());
  for (const Value& output : graph.outputs) WriteValue(output, sized, *proto.add_output());
  SupportedIf(model.ByteSizeLong() <= INT32_MAX, "an ONNX model holds at most 2 GiB");
  return model.SerializeAsString();
}

}  // namespace

std::string WriteOnnxTensor(const Tensor& tensor, const std::string& name) {
  onnx::TensorProto proto;
  if (!name.empty()) proto.set_name(name);
  WriteTensor(tensor, proto);
  return proto.SerializeAsString();
}

std::string WriteOnnxModel(const Graph& graph) {
  return graph.IsQuantised() ? Serialised(WithQdqNodes(graph)) : Serialised(graph);
}

}  // namespace oprig
