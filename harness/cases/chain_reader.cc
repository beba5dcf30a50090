#include "harness/cases/chain_reader.h"

#include <algorithm>
#include <set>

#include "harness/cases/node_reader.h"
#include "harness/cases/value_reader.h"

namespace oprig {
namespace {

using reference::Port;
using reference::Signature;

constexpr size_t kMaxNodes = 256;

class ChainReader {
 public:
  ChainReader(const CaseFields& fields, std::string_view key, Case& c)
      : nodes_(fields.Required(key)),
        inputs_(fields["inputs"]),
        inner_(fields["intermediates"]),
        outputs_(fields["outputs"]),
        case_(c) {
    if (nodes_.OneOrMore().empty() || nodes_.OneOrMore().size() > kMaxNodes) {
      nodes_.Fail(Cat("'", key, "' has from 1 to ", kMaxNodes, " nodes"));
    }
    std::vector<Yaml> ops;
    for (const Yaml& node : nodes_.OneOrMore()) {
      node.AllowKeys({"op", "inputs", "outputs", "attrs"}, "a node");
      ops.push_back(node.At("op", "a node"));
    }
    c.graph.opset = ReadOpset(fields["opset"], ops);
  }

  void Read() {
    std::vector<Yaml::Entry> inputs;
    // A custom op's port that is left out.
    std::ranges::copy_if(EntriesOf(inputs_), std::back_inserter(inputs),
                         [&](const Yaml::Entry& e) { return !case_.custom || !e.value.IsNull(); });
    for (const Yaml::Entry& input : inputs) Define(input.key);
    for (const Yaml& node : nodes_.OneOrMore()) AddNode(node);
    std::optional<DType> stated;
    for (const Yaml::Entry& input : inputs) {
      if (!stated) stated = StatedType(input.value);
    }
    for (const Yaml::Entry& input : inputs) ReadInput(input, stated);
    for (const auto& [name, spec] : EntriesOf(inner_)) {
      CheckMade(name);
      if (!first_reads_.contains(name.Text()) || IsNamedOutput(name.Text())) {
        name.Fail(Cat("'", name.Text(), "' is an output, so it goes under 'outputs' alone"));
      }
      if (!spec.IsNull()) AddIntermediate(spec, name.Text(), case_);
    }
    for (const Yaml::Entry& output : EntriesOf(outputs_)) {
      CheckMade(output.key);
      AddOutput(output.value, output.key.Text(), case_);
    }
    for (const std::string& name : made_) {
      if (!first_reads_.contains(name) && !IsNamedOutput(name)) AddOutput(Yaml(), name, case_);
    }
  }

 private:
  void Define(const Yaml& name) {
    if (name.Text().empty() || name.Text().find('/') != std::string::npos) {
      name.Fail("a tensor's name cannot be empty or have a '/'");
    }
    if (std::ranges::count(defined_, name.Text()) > 0) {
      name.Fail(Cat("there is a tensor '", name.Text(), "' already"));
    }
    if (std::ssize(defined_) == kMaxPorts)
      name.Fail(Cat("a chain has at most ", kMaxPorts, " tensors"));
    defined_.push_back(name.Text());
  }

  void CheckMade(const Yaml& name) const {
    if (std::ranges::count(made_, name.Text()) > 0) return;
    name.Fail(Cat("no node gives '", name.Text(), "'", Suggest(name.Text(), made_)));
  }

  bool IsNamedOutput(const std::string& name) const {
    return std::ranges::any_of(EntriesOf(outputs_),
                               [&](const Yaml::Entry& e) { return e.key.Text() == name; });
  }

  void AddNode(const Yaml& spec) {
    Node& node = case_.graph.nodes.emplace_back();
    const auto field = [&](std::string_view key) {
      return spec.Find(key) != nullptr ? *spec.Find(key) : Yaml(spec.where());
    };
    const Signature& signature = ReadNode(field("op"), field("attrs"), case_.graph.opset, node);
    const Yaml inputs = field("inputs");
    for (const Yaml& name : inputs.IsNull() ? std::span<const Yaml>() : inputs.OneOrMore()) {
      const Port* port = name.Blame([&] { return &signature.InputAt(node.inputs.size()); });
      node.inputs.push_back(name.IsNull() ? "" : name.Text());
      if (name.IsNull()) continue;
      if (std::ranges::count(defined_, name.Text()) == 0) {
        name.Fail(Cat("'", name.Text(),
                      "' is neither under 'inputs' nor an output of an earlier node",
                      Suggest(name.Text(), defined_)));
      }
      first_reads_.emplace(name.Text(), Use{&signature, port});
    }
    for (const Yaml& name : spec.At("outputs", "a node").OneOrMore()) {
      node.outputs.push_back(name.IsNull() ? "" : name.Text());
      if (name.IsNull()) continue;
      Define(name);
      made_.push_back(name.Text());
    }
    spec.Blame([&] { signature.Check(node, {}); });
    CheckEquationIsWhole(field("attrs"), node);
  }

  // By default it has the first type that an input states, if its port takes that.
  void ReadInput(const Yaml::Entry& input, std::optional<DType> stated) {
    const auto found = first_reads_.find(input.key.Text());
    if (found == first_reads_.end()) input.key.Fail(Cat("no node reads '", input.key.Text(), "'"));
    const Port* port = found->second.port;
    const DType fallback =
        stated && port->types.Has(*stated) && !port->parameter ? *stated : UsualType(*port);
    AddInput(input.value, input.key.Text(), found->second, fallback, case_);
  }

  Yaml nodes_;
  Yaml inputs_;
  Yaml inner_;
  Yaml outputs_;
  Case& case_;
  std::vector<std::string> defined_;
  // Those of them that nodes give.
  std::vector<std::string> made_;
  std::map<std::string, Use> first_reads_;
};

}  // namespace

void ReadChain(const CaseFields& fields, std::string_view key, Case& c) {
  ChainReader(fields, key, c).Read();
}

}  // namespace oprig
