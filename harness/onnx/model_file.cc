#include "harness/onnx/model_file.h"

#include <algorithm>

#include "harness/onnx/messages.h"
#include "harness/onnx/skim.h"
#include "harness/onnx/weight_reader.h"

namespace oprig {
namespace {

// Fields that came after Debian's message classes, as onnx.proto numbers them.
constexpr int kNodeOverload = 8;
constexpr int kFunctionDefaults = 11;
constexpr int kFunctionValueInfo = 12;
constexpr int kFunctionOverload = 13;

constexpr int kMaxNesting = 32;

std::string FunctionKey(const std::string& domain, const std::string& name,
                        std::string_view overload) {
  return (IsDefaultDomain(domain) ? "" : domain) + '\0' + name + '\0' + std::string(overload);
}

ValueInfo Declared(std::string_view message) {
  onnx::ValueInfoProto proto;
  Skim(message, proto);
  try {
    return ReadValueInfo(proto);
  } catch (const Unsupported&) {
    return {proto.name()};
  }
}

template <typename Proto>
void ReadOpset(const Proto& proto, ModelFile& model) {
  for (const onnx::OperatorSetIdProto& opset : proto.opset_import()) {
    if (!IsDefaultDomain(opset.domain())) continue;
    Require(opset.version() > 0 && opset.version() <= INT_MAX, "there is no opset ",
            opset.version());
    model.opset = static_cast<int>(opset.version());
  }
}

class ModelReader {
 public:
  explicit ModelReader(WeightReader weights) : weights_(std::move(weights)) {}

  ModelFile Model(std::string_view message) {
    ModelFile model;
    onnx::ModelProto proto;
    Skim(message, proto, [&](int field, std::string_view payload) {
      if (field == onnx::ModelProto::kGraphFieldNumber) AddGraph(payload, model.graph, 0);
      if (field == onnx::ModelProto::kFunctionsFieldNumber) AddFunction(payload, model);
      return field != onnx::ModelProto::kOpsetImportFieldNumber;
    });
    Require(!model.graph.outputs.empty(),
            "this is not an ONNX model, or it is damaged: it has no graph with an output");
    Require(proto.opset_import_size() > 0, "the model names no opset, so it may be cut short");
    ReadOpset(proto, model);
    return model;
  }

 private:
  void AddGraph(std::string_view message, ModelGraph& graph, int depth) {
    Require(depth <= kMaxNesting, "its graphs nest more than ", kMaxNesting, " deep");
    using Proto = onnx::GraphProto;
    Proto rest;
    Skim(message, rest, [&](int field, std::string_view payload) {
      if (field == Proto::kNodeFieldNumber) graph.nodes.push_back(NodeOf(payload, depth));
      if (field == Proto::kInitializerFieldNumber) graph.weights.push_back(weights_.Dense(payload));
      if (field == Proto::kSparseInitializerFieldNumber)
        graph.weights.push_back(weights_.Sparse(payload));
      if (field == Proto::kInputFieldNumber) graph.inputs.push_back(Declared(payload));
      if (field == Proto::kOutputFieldNumber) graph.outputs.push_back(Declared(payload));
      if (field == Proto::kValueInfoFieldNumber) graph.intermediates.push_back(Declared(payload));
      return true;
    });
  }

  void AddFunction(std::string_view message, ModelFile& model) {
    ModelFunction function;
    ModelNode defaults;
    std::string_view overload;
    onnx::FunctionProto proto;
    Skim(message, proto, [&](int field, std::string_view payload) {
      const bool node = field == onnx::FunctionProto::kNodeFieldNumber;
      if (node) function.body.nodes.push_back(NodeOf(payload, 0));
      if (field == kFunctionDefaults) AddAttribute(payload, defaults, 0);
      if (field == kFunctionValueInfo) function.body.intermediates.push_back(Declared(payload));
      if (field == kFunctionOverload) overload = payload;
      return node || field >= kFunctionDefaults;
    });
    for (const std::string& name : proto.input()) function.body.inputs.push_back({name});
    for (const std::string& name : proto.output()) function.body.outputs.push_back({name});
    // A function's opset must select the same ops as the model's, which may name none.
    ReadOpset(proto, model);
    function.defaults = std::move(defaults.node.attrs);
    model.functions[FunctionKey(proto.domain(), proto.name(), overload)] = std::move(function);
  }

  ModelNode NodeOf(std::string_view message, int depth) {
    std::vector<std::string_view> attributes;
    std::string_view overload;
    onnx::NodeProto proto;
    Skim(message, proto, [&](int field, std::string_view payload) {
      if (field == kNodeOverload) overload = payload;
      if (field != onnx::NodeProto::kAttributeFieldNumber) return field >= kNodeOverload;
      attributes.push_back(payload);
      return true;
    });
    Require(!proto.op_type().empty(), "the node '", proto.name(), "' has no op");
    ModelNode read{proto.name(),
                   {.op = proto.op_type(),
                    .domain = IsDefaultDomain(proto.domain()) ? "" : proto.domain(),
                    .inputs = {proto.input().begin(), proto.input().end()},
                    .outputs = {proto.output().begin(), proto.output().end()}},
                   FunctionKey(proto.domain(), proto.op_type(), overload)};
    for (const std::string_view attribute : attributes) AddAttribute(attribute, read, depth);
    return read;
  }

  void AddAttribute(std::string_view message, ModelNode& owner, int depth) {
    std::optional<Weight> tensor;
    std::shared_ptr<ModelGraph> body;
    onnx::AttributeProto proto;
    Skim(message, proto, [&](int field, std::string_view payload) {
      if (field == onnx::AttributeProto::kTFieldNumber) {
        tensor = weights_.Dense(payload);
      } else if (field == onnx::AttributeProto::kSparseTensorFieldNumber) {
        tensor = weights_.Sparse(payload);
      } else if (field == onnx::AttributeProto::kGFieldNumber) {
        AddGraph(payload, *(body = std::make_shared<ModelGraph>()), depth + 1);
      } else {
        return false;
      }
      return true;
    });
    Node& node = owner.node;
    const std::string& name = proto.name();
    if (!proto.ref_attr_name().empty()) {
      owner.references[name] = proto.ref_attr_name();
    } else if (body) {
      owner.bodies[name] = std::move(body);
    } else if (tensor && node.op == "Constant" && node.domain.empty()) {
      owner.constant = std::move(tensor);
    } else {
      try {
        if (tensor) SupportedIf(tensor->gap.empty(), tensor->gap);
        const bool fresh =
            node.attrs.emplace(name, tensor ? tensor->load() : ReadAttribute(proto)).second;
        Require(fresh, node.op, " has the attribute '", name, "' twice");
      } catch (const Unsupported& gap) {
        owner.gap = gap.what();
      }
    }
  }

  WeightReader weights_;
};

}  // namespace

Weight OpenOnnxTensor(const MappedFile& file, const std::filesystem::path& folder) {
  Require(file.bytes.size() <= INT32_MAX, "an ONNX file holds at most 2 GiB (use a .npy file)");
  try {
    onnx::TensorProto proto;
    Skim(file.bytes, proto, [](int, std::string_view) { return true; });
  } catch (const InvalidInput&) {
    throw InvalidInput("this is not an ONNX tensor, or it is damaged");
  }
  return WeightReader(file, folder).Dense(file.bytes);
}

ModelFile ReadModelFile(const std::filesystem::path& path) {
  const MappedFile file(path);
  try {
    Require(file.bytes.size() <= INT32_MAX,
            "an ONNX file holds at most 2 GiB; a larger model has its weights beside it");
    RefuseLfsPointer(file.bytes);
    return ModelReader({file, std::filesystem::absolute(path).parent_path()}).Model(file.bytes);
  } catch (const InvalidInput& error) {
    throw InvalidInput(Cat(path.native(), ": ", error.what()));
  }
}

}  // namespace oprig
