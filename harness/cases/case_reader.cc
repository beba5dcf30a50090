#include "harness/cases/case_reader.h"

#include <algorithm>

#include "harness/cases/blob_reader.h"
#include "harness/cases/chain_reader.h"
#include "harness/cases/custom_reader.h"
#include "harness/cases/node_reader.h"
#include "harness/cases/trial.h"
#include "harness/cases/value_reader.h"

namespace oprig {
namespace {

using reference::Port;
using reference::Signature;

// What stands at each position of a node's inputs or outputs; null for one left out.
using Specs = std::vector<const Yaml*>;

// A case with `op`, whose tensors are named after its ports.
class Reader {
 public:
  Reader(const CaseFields& fields, Case& c) : fields_(fields), case_(c) {}

  void Read() {
    const Yaml op = fields_.Required("op");
    case_.graph.opset = ReadOpset(fields_["opset"], {op});
    const Yaml attrs = fields_["attrs"];
    signature_ = &ReadNode(op, attrs, case_.graph.opset, node_);
    const Yaml inputs = signature_->inputs.empty() ? fields_["inputs"] : fields_.Required("inputs");
    if (!inputs.IsNull())
      ReadInputs(ByPosition(inputs, signature_->inputs, &Signature::InputIndex));
    CheckEquationIsWhole(attrs, node_);
    ReadOutputs(inputs);
    inputs.Blame([&] { Check(); });
    case_.graph.nodes = {node_};
  }

 private:
  Specs ByPosition(const Yaml& given, const std::vector<Port>& ports,
                   size_t (Signature::*index_of)(std::string_view) const) const {
    Specs specs;
    if (given.IsList()) {
      for (const Yaml& spec : given.Items()) specs.push_back(&spec);
      return specs;
    }
    for (const Yaml::Entry& entry : given.Entries()) {
      size_t position = entry.key.Blame([&] { return (signature_->*index_of)(entry.key.Text()); });
      const Yaml& value = entry.value;
      for (const Yaml& spec : ports[position].variadic ? value.OneOrMore() : std::span(&value, 1)) {
        specs.resize(std::max(specs.size(), position + 1));
        specs[position++] = &spec;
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
      if (const std::optional<DType> dtype = StatedType(*specs[i])) return *dtype;
    }
    return UsualType(port);
  }

  void ReadInputs(Specs specs) {
    while (!specs.empty() && (!specs.back() || specs.back()->IsNull())) specs.pop_back();
    for (size_t i = 0; i < specs.size(); ++i) {
      if (specs[i]) specs[i]->Blame([&] { return &signature_->InputAt(i); });
    }
    if (std::ssize(specs) > kMaxPorts) {
      specs.back()->Fail(Cat("an op has at most ", kMaxPorts, " inputs"));
    }
    for (size_t i = 0; i < specs.size(); ++i) {
      const Port& port = signature_->InputAt(i);
      const bool present = specs[i] && !specs[i]->IsNull();
      node_.inputs.push_back(present ? NameFor(port, i) : "");
      if (present)
        AddInput(*specs[i], node_.inputs.back(), Use{signature_, &port}, DefaultType(port, specs),
                 case_);
    }
  }

  size_t CountVariadicOutputs(const Yaml& inputs) {
    Graph graph = case_.graph;
    graph.nodes = {node_};
    graph.nodes[0].outputs.assign(signature_->outputs.size(), "output");
    const std::vector<reference::Estimate> outline = Outline(graph, case_.data_sets.front());
    const size_t count = inputs.Blame(
        [&] { return reference::Evaluator(graph, outline, {}).VariadicOutputCount(); });
    if (count == 0 || count > kMaxPorts)
      fields_.entry.Fail(Cat("say how many outputs ", node_.op, " has, up to ", kMaxPorts,
                             ", as in 'outputs: 2'"));
    return count;
  }

  void ReadOutputs(const Yaml& inputs) {
    const Yaml outputs = fields_["outputs"];
    const Yaml plain(outputs.where());
    const std::vector<Port>& ports = signature_->outputs;
    Specs specs;
    if (outputs.IsScalar()) {
      if (outputs.Int() < 1 || outputs.Int() > kMaxPorts)
        outputs.Fail(Cat("a count of outputs is from 1 to ", kMaxPorts));
      specs.assign(outputs.Int(), &plain);
    } else if (!outputs.IsNull()) {
      specs = ByPosition(outputs, ports, &Signature::OutputIndex);
      if (std::ssize(specs) > kMaxPorts)
        outputs.Fail(Cat("an op has at most ", kMaxPorts, " outputs"));
    } else if (ports.back().variadic) {
      specs.resize(CountVariadicOutputs(inputs));
    } else {
      // The first is given even where every output is optional.
      specs.push_back(&plain);
    }
    specs.resize(std::max(specs.size(), ports.size()));
    for (size_t i = 0; i < specs.size(); ++i) {
      const Port* port = outputs.Blame([&] { return &signature_->OutputAt(i); });
      // In a list, null leaves an optional output out. In a mapping, naming it asks for it.
      const bool asked = specs[i] && !(outputs.IsList() && specs[i]->IsNull());
      node_.outputs.push_back(asked || !port->optional ? NameFor(*port, i) : "");
      if (node_.outputs.back().empty()) continue;
      AddOutput(specs[i] ? *specs[i] : plain, node_.outputs.back(), case_);
    }
    while (!node_.outputs.empty() && node_.outputs.back().empty()) node_.outputs.pop_back();
  }

  void Check() const {
    std::vector<Value> seen(node_.inputs.size());
    std::vector<const Value*> values(seen.size());
    for (size_t i = 0; i < seen.size(); ++i) {
      if (node_.HasInput(i)) values[i] = &(seen[i] = AsOpsSeeIt(case_.graph.Find(node_.inputs[i])));
    }
    signature_->Check(node_, values);
  }

  const CaseFields& fields_;
  Case& case_;
  const Signature* signature_ = nullptr;
  Node node_;
};

void CheckStoredOutputs(const Graph& graph, const DataSet& data, const Yaml& inputs) {
  const auto stored = [](const OutputClaim& claim) { return claim.expected != nullptr; };
  const auto given = [](const InputSource& source) {
    return source.values || (source.data && source.data->IsConstant());
  };
  if (std::ranges::none_of(data.outputs, stored)) return;
  if (!graph.dynamic.empty())
    inputs.Fail("'expected' outputs have one shape, so leave 'dynamic' out");
  if (!std::ranges::all_of(data.inputs, given)) {
    inputs.Fail(
        "with 'expected' outputs, every input needs 'values' or 'file', since drawn data changes "
        "with the seed");
  }
}

// `$S` then stands for the name S, which only a shape takes.
void ReadDynamic(const Yaml& dynamic, SweepPoint& point, Graph& graph) {
  for (const auto& [name, given] : EntriesOf(dynamic)) {
    if (name.Text().empty() || name.TryNumber()) name.Fail("a dimension's name is a word");
    Ints sizes;
    for (const Yaml& size : given.OneOrMore()) {
      if (size.Int() < 0) size.Fail("a size cannot be negative");
      sizes.push_back(size.Int());
    }
    if (sizes.empty()) given.Fail(Cat("'", name.Text(), "' has no sizes"));
    if (!graph.dynamic.empty() && graph.dynamic.begin()->second.size() != sizes.size())
      given.Fail("the sizes go in step, so each name needs as many as the others");
    graph.dynamic[name.Text()] = std::move(sizes);
    point.Bind(name, name);
  }
}

void CheckDynamicIsUsed(const Yaml& dynamic, const Graph& graph) {
  for (const Yaml::Entry& entry : EntriesOf(dynamic)) {
    const std::string& name = entry.key.Text();
    const auto uses = [&](const Value& input) { return std::ranges::count(input.dims, name) > 0; };
    if (std::ranges::none_of(graph.inputs, uses))
      entry.key.Fail(Cat("no input has '", name, "' in its shape"));
  }
}

}  // namespace

void CheckCaseKeys(const Yaml& entry) {
  entry.AllowKeys(
      {"name", "op", "nodes", "opset", "tags", "sweep", "let", "where", "inputs", "attrs",
       "intermediates", "outputs", "dynamic", "domain", "version", "equals", "compare", "blob"},
      "a case");
  for (const auto& [key, value] : entry.Entries()) {
    // The graph would be built in its place, and pass.
    if (key.Text() == "blob" && value.IsNull()) key.Fail("'blob' names no file");
  }
  const bool chain = entry.Find("nodes") != nullptr;
  const bool bare_blob = entry.Find("blob") != nullptr && !chain && entry.Find("op") == nullptr;
  for (const std::string_view key : {"version", "equals", "compare"}) {
    if (entry.Find(key) == nullptr || entry.Find("domain") != nullptr) continue;
    if (bare_blob && key != "version") continue;
    entry.Find(key)->Fail(Cat("only a custom op, which names a 'domain', ",
                              key == "version" ? "" : "or a 'blob' with no 'op' ", "has '", key,
                              "'"));
  }
  if (const Yaml* attrs = entry.Find("attrs"); attrs != nullptr && bare_blob)
    attrs->Fail("'attrs' need an 'op'; what it takes to load the blob goes under 'blob'");
  if (const Yaml* domain = entry.Find("domain"); domain != nullptr && entry.Find("blob") != nullptr)
    domain->Fail("a 'blob' takes no 'domain'");
  if (const Yaml* domain = entry.Find("domain"); domain != nullptr && chain)
    domain->Fail("a custom op is a case's one 'op', with the 'nodes' under 'equals'");
  for (const char* key : {"op", "attrs"}) {
    if (chain && entry.Find(key) != nullptr)
      entry.Find(key)->Fail(Cat("with 'nodes', each node has its own '", key, "'"));
  }
  if (const Yaml* inner = entry.Find("intermediates");
      inner != nullptr && !chain && entry.Find("equals") == nullptr) {
    inner->Fail("only a case with 'nodes' or 'equals' has 'intermediates'");
  }
}

Case ReadCase(const Yaml& entry, const SweepPoint& point, std::string id) {
  Case result{.id = std::move(id), .data_sets = std::vector<DataSet>(1)};
  const Yaml dynamic = CaseFields{entry, point}["dynamic"];
  std::optional<SweepPoint> with_dims;
  if (!dynamic.IsNull()) ReadDynamic(dynamic, with_dims.emplace(point), result.graph);
  const CaseFields fields{entry, with_dims ? *with_dims : point};
  if (entry.Find("domain") != nullptr) {
    ReadCustom(fields, result);
  } else if (entry.Find("nodes") != nullptr) {
    ReadChain(fields, "nodes", result);
  } else if (!fields["blob"].IsNull() && entry.Find("op") == nullptr) {
    ReadMeaning(fields, result);
  } else {
    Reader(fields, result).Read();
  }
  if (!fields["blob"].IsNull()) ReadBlob(fields, result);
  CheckDynamicIsUsed(dynamic, result.graph);
  if (const Yaml* inputs = entry.Find("inputs"))
    CheckStoredOutputs(result.graph, result.data_sets.front(), *inputs);
  return result;
}

}  // namespace oprig
