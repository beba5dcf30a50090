#include "harness/cases/case_reader.h"

#include <algorithm>

#include "harness/cases/tensor_spec.h"
#include "harness/cases/trial.h"
#include "reference/evaluate.h"
#include "reference/registry.h"

namespace oprig {
namespace {

using reference::AttrType;
using reference::Port;
using reference::Signature;

// What stands at each position of a node's inputs or outputs; nothing for one left out.
using Specs = std::vector<std::optional<Yaml>>;

constexpr int64_t kMaxPorts = 1024;

float ReadFloat(const Yaml& value) {
  return *ReadLiteral(value, DType::kFloat32, Shape{}).data<float>();
}

Attribute ReadAttribute(const Yaml& value, AttrType type) {
  switch (type) {
    case AttrType::kInt:
      return value.Int();
    case AttrType::kFloat:
      return ReadFloat(value);
    case AttrType::kString:
      return value.Text();
    case AttrType::kIntList:
      return value.IntList();
    case AttrType::kFloatList: {
      Floats floats(value.Items().size());
      std::ranges::transform(value.Items(), floats.begin(), ReadFloat);
      return floats;
    }
    case AttrType::kDType:
      return value.TryInteger() ? value.Int() : static_cast<int64_t>(ParseDType(value.Text()));
  }
  throw std::logic_error("unknown attribute type");
}

class Reader {
 public:
  Reader(const Yaml& entry, const SweepPoint& point) : entry_(entry), point_(point) {}

  Case Read(std::string id) && {
    ReadOp();
    ReadAttributes(Field("attrs"));
    const Yaml inputs = point_.Substitute(entry_.At("inputs", "a case"));
    ReadInputs(ByPosition(inputs, signature_->inputs, &Signature::InputIndex));
    ReadOutputs(inputs);
    graph_.nodes = {node_};
    inputs.Blame([&] { Check(); });
    const auto stored = [](const OutputClaim& claim) { return claim.expected != nullptr; };
    const auto given = [](const InputSource& source) {
      return source.values || (source.data && source.data->IsConstant());
    };
    if (std::ranges::any_of(data_.outputs, stored) && !std::ranges::all_of(data_.inputs, given)) {
      inputs.Fail(
          "with 'expected' outputs, every input needs 'values' or 'file', since drawn data changes "
          "with the seed");
    }
    Case result{std::move(id), std::move(graph_)};
    result.data_sets.push_back(std::move(data_));
    return result;
  }

 private:
  Yaml Field(std::string_view key) const {
    const Yaml* value = entry_.Find(key);
    return value != nullptr ? point_.Substitute(*value) : Yaml(entry_.where());
  }

  void ReadOp() {
    const Yaml op = point_.Substitute(entry_.At("op", "a case"));
    node_.op = op.Text();
    const int first = op.Blame([&] { return reference::VersionsOf(node_.op).front().version; });
    const Yaml opset = Field("opset");
    graph_.opset = opset.IsNull() ? std::max(kDefaultOpset, first)
                                  : static_cast<int>(std::clamp<int64_t>(opset.Int(), 0, INT_MAX));
    signature_ = opset.Blame([&] { return &reference::FindSignature(node_.op, graph_.opset); });
    node_.version = signature_->version;
  }

  void ReadAttributes(const Yaml& attrs) {
    for (const Yaml::Entry& entry :
         attrs.IsNull() ? std::span<const Yaml::Entry>() : attrs.Entries()) {
      const std::string& name = entry.key.Text();
      // A sweep leaves an attribute out with null, also at an opset that lacks it.
      const auto& in_any_version = signature_->op->attrs;
      if (entry.value.IsNull() &&
          std::ranges::count(in_any_version, name, &reference::Attr::name) > 0)
        continue;
      const reference::Attr* attr = entry.key.Blame([&] { return &signature_->FindAttr(name); });
      entry.value.Blame(
          [&] { attr->Check(node_.attrs[name] = ReadAttribute(entry.value, attr->type)); });
    }
    attrs.Blame([&] { signature_->CheckAttrs(node_.attrs); });
  }

  Specs ByPosition(const Yaml& given, const std::vector<Port>& ports,
                   size_t (Signature::*index_of)(std::string_view) const) const {
    if (given.IsList()) return {given.Items().begin(), given.Items().end()};
    Specs specs;
    for (const Yaml::Entry& entry : given.Entries()) {
      size_t position = entry.key.Blame([&] { return (signature_->*index_of)(entry.key.Text()); });
      const Yaml& value = entry.value;
      for (const Yaml& spec : ports[position].variadic ? value.OneOrMore() : std::span(&value, 1)) {
        specs.resize(std::max(specs.size(), position + 1));
        specs[position++] = spec;
      }
    }
    return specs;
  }

  // A name for the value at a port that no other value has.
  std::string NameFor(const Port& port, size_t position) const {
    std::string name(port.name);
    if (port.variadic) name += "_" + std::to_string(position);
    return std::ranges::count(node_.inputs, name) > 0 ? name + "_out" : name;
  }

  // The type that another input gave the port's type variable; else float32, if the port takes it.
  DType DefaultType(const Port& port, const Specs& specs) const {
    for (size_t i = 0; i < specs.size(); ++i) {
      if (!specs[i] || !specs[i]->IsMap() || signature_->InputAt(i).type != port.type) continue;
      if (const std::optional<DType> dtype = ReadDType(*specs[i])) return *dtype;
      if (specs[i]->Find("file") != nullptr) return ReadGivenTensor(*specs[i], {}).value().dtype();
    }
    return port.types.Has(DType::kFloat32) ? DType::kFloat32 : port.types.List().front();
  }

  void ReadInputs(Specs specs) {
    while (!specs.empty() && (!specs.back() || specs.back()->IsNull())) specs.pop_back();
    for (size_t i = 0; i < specs.size(); ++i) {
      if (specs[i]) specs[i]->Blame([&] { return &signature_->InputAt(i); });
    }
    for (size_t i = 0; i < specs.size(); ++i) {
      const Port& port = signature_->InputAt(i);
      const bool present = specs[i] && !specs[i]->IsNull();
      node_.inputs.push_back(present ? NameFor(port, i) : "");
      if (present) ReadInput(*specs[i], port, DefaultType(port, specs));
    }
  }

  void ReadInput(const Yaml& spec, const Port& port, DType fallback) {
    Value& value = graph_.inputs.emplace_back(Value{node_.inputs.back()});
    InputSource& source = data_.inputs.emplace_back(InputSource{.constant = port.parameter});
    if (!spec.IsMap()) {
      if (!port.parameter)
        spec.Fail(Cat("say what this is for '", port.name, "': {shape: [...]} or {values: [...]}"));
      source.values = ReadLiteral(spec, fallback, std::nullopt);
    } else {
      spec.AllowKeys({"shape", "dtype", "const", "values", "file", "data"}, "an input");
      if (const Yaml* constant = spec.Find("const")) source.constant = constant->Bool();
      source.values = ReadGivenTensor(spec, fallback);
    }
    const Yaml* data = spec.IsMap() ? spec.Find("data") : nullptr;
    if (source.values) {
      if (data != nullptr) data->Fail("an input with 'values' or 'file' takes no 'data'");
      value.dtype = source.values->dtype();
      value.shape = source.values->shape();
    } else {
      if (port.parameter)
        spec.Fail(Cat("'", port.name, "' of ", node_.op, " needs 'values' or 'file'"));
      const std::optional<Shape> shape = ReadShape(spec);
      if (!shape) spec.Fail("an input needs 'shape', 'values' or 'file'");
      value.dtype = ReadDType(spec).value_or(fallback);
      value.shape = *shape;
      if (data != nullptr) source.data = ReadDistribution(*data, value.dtype);
    }
    spec.Blame([&] { signature_->CheckInput(port, value); });
  }

  size_t CountVariadicOutputs(const Yaml& inputs) {
    Graph graph = graph_;
    graph.nodes = {node_};
    graph.nodes[0].outputs.assign(signature_->outputs.size(), "output");
    const size_t count =
        inputs.Blame([&] { return reference::VariadicOutputCount(graph, Outline(graph, data_)); });
    if (count == 0 || count > kMaxPorts)
      entry_.Fail(Cat("say how many outputs ", node_.op, " has, up to ", kMaxPorts,
                      ", as in 'outputs: 2'"));
    return count;
  }

  void ReadOutputs(const Yaml& inputs) {
    const Yaml outputs = Field("outputs");
    const std::vector<Port>& ports = signature_->outputs;
    Specs specs;
    if (outputs.IsScalar()) {
      if (outputs.Int() < 1 || outputs.Int() > kMaxPorts)
        outputs.Fail(Cat("a count of outputs is from 1 to ", kMaxPorts));
      specs.assign(outputs.Int(), Yaml(outputs.where()));
    } else if (!outputs.IsNull()) {
      specs = ByPosition(outputs, ports, &Signature::OutputIndex);
    } else if (ports.back().variadic) {
      specs.resize(CountVariadicOutputs(inputs));
    }
    specs.resize(std::max(specs.size(), ports.size()));
    for (size_t i = 0; i < specs.size(); ++i) {
      const Port* port = outputs.Blame([&] { return &signature_->OutputAt(i); });
      // In a list, null leaves an optional output out. In a mapping, naming it asks for it.
      const bool asked = specs[i] && !(outputs.IsList() && specs[i]->IsNull());
      node_.outputs.push_back(asked || !port->optional ? NameFor(*port, i) : "");
      if (node_.outputs.back().empty()) continue;
      graph_.outputs.push_back({node_.outputs.back()});
      data_.outputs.push_back(specs[i] && !specs[i]->IsNull() ? ReadClaim(*specs[i])
                                                              : OutputClaim{});
    }
    while (!node_.outputs.empty() && node_.outputs.back().empty()) node_.outputs.pop_back();
  }

  static OutputClaim ReadClaim(const Yaml& spec) {
    spec.AllowKeys({"shape", "dtype", "expected"}, "an output");
    OutputClaim claim{ReadDType(spec), ReadShape(spec)};
    const Yaml* expected = spec.Find("expected");
    if (expected == nullptr) return claim;
    expected->AllowKeys({"shape", "dtype", "values", "file"}, "'expected'");
    // A literal's type is not known yet, so for now it only has to be numbers.
    const Yaml* values = expected->Find("values");
    const bool words = values != nullptr && !ReadDType(*expected) && HasBools(*values);
    if (!ReadGivenTensor(*expected, words ? DType::kBool : DType::kFloat64))
      expected->Fail("'expected' needs 'values' or 'file'");
    claim.expected = [given = *expected](const Value& inferred) {
      Tensor tensor = ReadGivenTensor(given, inferred.dtype).value();
      const bool flat =
          given.Find("values") != nullptr && given.Find("shape") == nullptr && tensor.rank() <= 1;
      return flat && tensor.size() == ElementCount(inferred.shape) ? tensor.Reshaped(inferred.shape)
                                                                   : tensor;
    };
    return claim;
  }

  static bool HasBools(const Yaml& values) {
    return values.IsList() ? std::ranges::any_of(values.Items(), HasBools)
                           : !values.TryNumber() && values.TryInteger();
  }

  void Check() const {
    std::vector<const Value*> values;
    values.reserve(node_.inputs.size());
    for (const std::string& name : node_.inputs)
      values.push_back(name.empty() ? nullptr : &graph_.Find(name));
    signature_->Check(node_, values);
  }

  const Yaml& entry_;
  const SweepPoint& point_;
  const Signature* signature_ = nullptr;
  Graph graph_;
  Node node_;
  DataSet data_;
};

}  // namespace

void CheckCaseKeys(const Yaml& entry) {
  entry.AllowKeys(
      {"name", "op", "opset", "tags", "sweep", "let", "where", "inputs", "attrs", "outputs"},
      "a case");
}

Case ReadCase(const Yaml& entry, const SweepPoint& point, std::string id) {
  return Reader(entry, point).Read(std::move(id));
}

}  // namespace oprig
