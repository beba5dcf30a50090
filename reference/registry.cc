#include "reference/registry.h"

#include <algorithm>

#include "reference/families.h"

namespace oprig::reference {
namespace {

template <typename Part>
bool InForce(const Part& part, int version) {
  return part.since <= version && version < part.until;
}

template <typename Part>
std::vector<Part> PartsAt(const std::vector<Part>& parts, int version) {
  std::vector<Part> kept;
  std::ranges::copy_if(parts, std::back_inserter(kept),
                       [&](const Part& part) { return InForce(part, version); });
  return kept;
}

std::vector<Port> PortsAt(const Op& op, const std::vector<Port>& all, int version) {
  std::vector<Port> ports = PartsAt(all, version);
  for (Port& port : ports) {
    bool variable = false;
    for (const TypeRule& rule : op.types) {
      if (rule.variable != port.type) continue;
      variable = true;
      if (InForce(rule, version)) port.types = port.types | rule.types;
    }
    if (!variable) port.types = {ParseDType(port.type)};
  }
  return ports;
}

struct Registry {
  Registry() {
    for (const auto family : kFamilies) std::ranges::move(family(), std::back_inserter(ops));
    std::ranges::sort(ops, {}, &Op::name);
    for (const Op& op : ops) {
      for (const int version : op.versions) {
        signatures.push_back({&op, version, PortsAt(op, op.inputs, version),
                              PortsAt(op, op.outputs, version), PartsAt(op.attrs, version)});
      }
    }
  }

  Ops ops;
  std::vector<Signature> signatures;
};

const Registry& TheRegistry() {
  static const Registry registry;
  return registry;
}

}  // namespace

std::span<const Signature> AllSignatures() { return TheRegistry().signatures; }

std::span<const Signature> VersionsOf(std::string_view op) {
  const auto found = std::ranges::equal_range(AllSignatures(), op, {},
                                              [](const Signature& s) { return s.op->name; });
  if (!found.empty()) return {found.begin(), found.end()};
  std::vector<std::string> names;
  for (const Op& known : TheRegistry().ops) names.emplace_back(known.name);
  throw Unsupported(Cat("the reference has no op '", op, "'", Suggest(op, names)));
}

const Signature& FindSignature(std::string_view op, int opset) {
  const std::span<const Signature> versions = VersionsOf(op);
  SupportedIf(opset <= kLatestOpset, "the reference goes up to opset ", kLatestOpset);
  SupportedIf(opset >= versions.front().version, "the reference has ", op, " from opset ",
              versions.front().version, " on");
  return *(std::ranges::upper_bound(versions, opset, {}, &Signature::version) - 1);
}

}  // namespace oprig::reference
