#include "harness/launch/device.h"

#include <algorithm>

#include "core/replace.h"
#include "core/text.h"
#include "harness/launch/installation.h"

namespace oprig {

Device UnitOf(const Device& pool, const std::string& host) {
  Device unit = pool;
  const auto fill = [&](std::string& text) { text = Replaced(text, "{host}", host); };
  if (!pool.name.ends_with("@" + host)) unit.name += "@" + host;
  unit.hosts = {host};
  std::ranges::for_each(unit.command, fill);
  std::ranges::for_each(unit.recover, fill);
  for (auto& [name, value] : unit.env) fill(value);
  for (auto& [name, value] : unit.options) {
    if (auto* text = std::get_if<std::string>(&value)) fill(*text);
  }
  return unit;
}

std::vector<Device> UnitsOf(const Device& device) {
  if (device.hosts.empty()) return {device};
  std::vector<Device> units;
  units.reserve(device.hosts.size());
  for (const std::string& host : device.hosts) units.push_back(UnitOf(device, host));
  return units;
}

Strings NamesOf(const Device& device) {
  Strings names = {device.name, device.name.substr(0, device.name.find('@'))};
  for (const std::string& word : device.command) {
    const std::string program = std::filesystem::path(word).filename();
    if (program.starts_with(kBridgePrefix)) names.push_back(program.substr(kBridgePrefix.size()));
  }
  return names;
}

void WithholdValues(const Device& device, std::string& text) {
  // A shorter value would be found everywhere.
  constexpr size_t kShortest = 6;
  // The longest first, since one may hold another.
  std::multimap<size_t, const std::pair<const std::string, std::string>*, std::greater<>> by_length;
  for (const auto& variable : device.env) {
    if (variable.second.size() >= kShortest && text.find(variable.second) != text.npos)
      by_length.emplace(variable.second.size(), &variable);
  }
  for (const auto& [length, variable] : by_length)
    text = Replaced(std::move(text), variable->second, Cat("$", variable->first));
}

DType MainType(const Graph& graph) {
  const auto& inputs = graph.inputs;
  if (inputs.empty()) return graph.outputs.at(0).dtype;
  return inputs[inputs[0].dtype == DType::kBool && inputs.size() > 2 ? 1 : 0].dtype;
}

Numerics WithDeviceRules(Numerics declared, const Device& device, const Graph& graph) {
  for (const NumericsRule& rule : device.numerics) {
    const auto named = [&](const Node& node) {
      return rule.op == (node.domain.empty() ? node.op : node.domain + "." + node.op);
    };
    if (!rule.op.empty() && std::ranges::none_of(graph.nodes, named)) continue;
    if (rule.dtype && *rule.dtype != MainType(graph)) continue;
    declared.Set(rule.key, rule.text);
  }
  return declared;
}

}  // namespace oprig
