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

// Says why, if ONNX has the op but it is not arithmetic on tensors with one right answer.
void RefuseOutOfScope(std::string_view op) {
  const std::vector<std::pair<std::string_view, std::vector<std::string_view>>> kinds = {
      {"strings are", {"RegexFullMatch", "StringConcat", "StringNormalizer", "StringSplit"}},
      {"sequences are",
       {"ConcatFromSequence", "SequenceAt", "SequenceConstruct", "SequenceEmpty", "SequenceErase",
        "SequenceInsert", "SequenceLength", "SequenceMap", "SplitToSequence"}},
      {"optionals are", {"Optional", "OptionalGetElement", "OptionalHasElement"}},
      {"control flow is", {"If", "Loop", "Scan"}},
      {"image files are", {"ImageDecoder"}},
      {"random ops are",
       {"Bernoulli", "Multinomial", "RandomNormal", "RandomNormalLike", "RandomUniform",
        "RandomUniformLike"}}};
  for (const auto& [kind, ops] : kinds) {
    SupportedIf(std::ranges::count(ops, op) == 0, op, ": ", kind, " out of scope");
  }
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
  RefuseOutOfScope(op);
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
