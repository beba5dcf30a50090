// Shrinking a chain to fewer nodes, and quantised tensors to plainer ones.
#include <algorithm>
#include <set>
#include <utility>

#include "core/elements.h"
#include "harness/hunt/shrink/passes.h"
#include "reference/quantisation.h"

namespace oprig::hunt {
namespace {

using Leeway = Search::Leeway;

// A tensor that a node gives, with the reference's values.
struct Made {
  Value value;
  InputSource source;
};

std::map<std::string, Made> AllMade(Case c) {
  std::set<std::string> variable;
  for (size_t i = 0; i < c.graph.inputs.size(); ++i) {
    if (!Sources(c)[i].constant) variable.insert(c.graph.inputs[i].name);
  }
  Graph& graph = c.graph;
  std::ranges::move(std::exchange(graph.intermediates, {}), std::back_inserter(graph.outputs));
  for (const Node& node : graph.nodes) {
    const bool varies =
        std::ranges::any_of(node.inputs, [&](const auto& name) { return variable.contains(name); });
    for (const std::string& name : node.outputs) {
      if (name.empty()) continue;
      if (varies) variable.insert(name);
      if (std::ranges::count(graph.outputs, name, &Value::name) == 0)
        graph.outputs.push_back({name});
    }
  }
  std::map<std::string, Made> made;
  const std::optional<Inspection> seen = Inspect(c);
  for (size_t i = 0; seen && i < graph.outputs.size(); ++i) {
    const Value& value = seen->trial.graph.outputs[i];
    const Tensor values =
        FromNumbers(value.dtype, value.shape, NumbersOf(seen->expected.outputs[i].value));
    made[value.name] = {value, {!variable.contains(value.name), values}};
  }
  return made;
}

// The nodes from `first` up to `last`. What the others gave them becomes their inputs.
Case Between(Case c, const std::map<std::string, Made>& made, size_t first, size_t last) {
  Graph& graph = c.graph;
  std::set<std::string> read_later;
  for (const Node& node : std::span(graph.nodes).subspan(last))
    read_later.insert(node.inputs.begin(), node.inputs.end());
  for (size_t n = 0; n < last; ++n) {
    for (const std::string& name : graph.nodes[n].outputs) {
      if (name.empty()) continue;
      const Made& one = made.at(name);
      if (n < first) {
        graph.inputs.push_back(one.value);
        Sources(c).push_back(one.source);
        c.scale_rules.erase(name);
      } else if (read_later.contains(name) &&
                 std::ranges::count(graph.outputs, name, &Value::name) == 0) {
        graph.outputs.push_back(one.value);
        std::erase_if(graph.intermediates, [&](const Value& v) { return v.name == name; });
      }
    }
  }
  graph.nodes.resize(last);
  graph.nodes.erase(graph.nodes.begin(), graph.nodes.begin() + static_cast<int64_t>(first));
  // So that inputs are in the order in which they are read, as those of a lone op are.
  Case ordered = c;
  ordered.graph.inputs.clear();
  Sources(ordered).clear();
  for (const Node& node : graph.nodes) {
    for (const std::string& name : node.inputs) {
      const auto input = std::ranges::find(graph.inputs, name, &Value::name);
      if (input == graph.inputs.end() ||
          std::ranges::count(ordered.graph.inputs, name, &Value::name) > 0)
        continue;
      ordered.graph.inputs.push_back(*input);
      Sources(ordered).push_back(Sources(c)[input - graph.inputs.begin()]);
    }
  }
  return ordered;
}

bool CutOnce(Search& search) {
  const Case c = search.best();
  const size_t count = c.graph.nodes.size();
  const std::map<std::string, Made> made = AllMade(c);
  if (made.empty()) return false;
  // A short chain is tried node by node, and a long one is halved first.
  std::vector<std::pair<size_t, size_t>> spans;
  for (size_t n = 0; n < count && count <= 4; ++n) spans.emplace_back(n, n + 1);
  for (size_t cut = count / 2; cut > 0; cut /= 2)
    spans.insert(spans.end(), {{0, count - cut}, {cut, count}});
  for (const auto& [first, last] : spans) {
    if (search.Takes(Between(c, made, first, last), Leeway::kFault)) return true;
  }
  for (size_t n = 1; n + 1 < count; ++n) {
    const Node& gone = c.graph.nodes[n];
    if (!gone.HasInput(0) || !gone.HasOutput(0)) continue;
    const auto bypass = [&](Case& edited) {
      std::vector<Node>& nodes = edited.graph.nodes;
      nodes.erase(nodes.begin() + static_cast<int64_t>(n));
      for (Node& node : nodes) std::ranges::replace(node.inputs, gone.outputs[0], gone.inputs[0]);
    };
    if (search.TakesEdit(bypass, Leeway::kFault)) return true;
  }
  return false;
}

std::vector<Value*> QuantisedValues(Case& c) {
  std::vector<Value*> found;
  for (std::vector<Value>* values : {&c.graph.inputs, &c.graph.intermediates, &c.graph.outputs}) {
    for (Value& value : *values) {
      if (value.quant) found.push_back(&value);
    }
  }
  return found;
}

// Null unless it is an input with values.
Tensor* StoredValues(Case& c, const Value& value) {
  const auto input = std::ranges::find(c.graph.inputs, value.name, &Value::name);
  if (input == c.graph.inputs.end()) return nullptr;
  std::optional<Tensor>& values = Sources(c)[input - c.graph.inputs.begin()].values;
  return values ? &*values : nullptr;
}

void Dequantise(Case& c, Value& value) {
  const Quantisation quant = std::exchange(value.quant, std::nullopt).value();
  value.dtype = DType::kFloat32;
  c.scale_rules.erase(value.name);
  Tensor* stored = StoredValues(c, value);
  if (stored == nullptr) return;
  Numbers reals = NumbersOf(*stored);
  if (!quant.scale.empty() && !quant.zero_point.empty()) {
    reals = NumbersOf(reference::Dequantised({{}, false}, reference::Exactly(*stored),
                                             reference::StepsOf(quant, value.shape))
                          .value);
  }
  *stored = FromNumbers(value.dtype, value.shape, reals);
}

// The same real values.
void MakeUnsigned(Case& c, Value& value) {
  if (value.dtype != DType::kInt8) return;
  value.dtype = DType::kUInt8;
  for (int64_t& zero : value.quant.value().zero_point) zero += 128;
  if (Tensor* stored = StoredValues(c, value)) {
    Numbers steps = NumbersOf(*stored);
    for (Number& step : steps) step += 128;
    *stored = FromNumbers(value.dtype, value.shape, steps);
  }
}

void UseOneScale(Case& /*c*/, Value& value) {
  Quantisation& quant = value.quant.value();
  quant = {quant.scale, quant.zero_point};
  quant.scale.resize(std::min<size_t>(quant.scale.size(), 1));
  quant.zero_point.resize(std::min<size_t>(quant.zero_point.size(), 1));
}

void UseUnitScale(Case& /*c*/, Value& value) { std::ranges::fill(value.quant.value().scale, 1); }

void UseNoZeroPoint(Case& /*c*/, Value& value) {
  std::ranges::fill(value.quant.value().zero_point, 0);
}

}  // namespace

void CutNodes(Search& search) {
  while (search.best().graph.nodes.size() > 1 && CutOnce(search)) {
  }
}

void DropQuantisation(Search& search) {
  for (const auto edit : {Dequantise, MakeUnsigned, UseOneScale, UseUnitScale, UseNoZeroPoint}) {
    if (!search.best().graph.IsQuantised()) return;
    const Leeway leeway = edit == Dequantise ? Leeway::kFault : Leeway::kNone;
    const auto on_all = [&](Case& c) {
      for (Value* value : QuantisedValues(c)) edit(c, *value);
    };
    if (search.TakesEdit(on_all, leeway) || edit == MakeUnsigned) continue;
    Case c = search.best();
    for (size_t i = QuantisedValues(c).size(); i-- > 0;) {
      search.TakesEdit([&](Case& edited) {
        if (const auto values = QuantisedValues(edited); i < values.size())
          edit(edited, *values[i]);
      });
    }
  }
}

}  // namespace oprig::hunt
