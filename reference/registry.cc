#include "reference/registry.h"

#include <algorithm>
#include <mutex>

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

// An op's signatures are filled in when it is first asked for, since most runs need few.
class Registry {
 public:
  Registry() {
    for (const auto family : kFamilies) families_.push_back(family());
    for (const Ops& family : families_) {
      for (const Op& op : family) {
        for (const int version : op.versions) signatures_.push_back({&op, version});
      }
    }
    std::ranges::stable_sort(signatures_, {}, NameOf);
    for (const Signature& signature : signatures_) {
      if (names_.empty() || names_.back() != NameOf(signature)) names_.push_back(NameOf(signature));
    }
    filled_ = std::vector<std::once_flag>(signatures_.size());
  }

  std::span<const Signature> All() { return Filled(signatures_); }
  std::span<const Signature> Of(std::string_view op) {
    return Filled(std::ranges::equal_range(signatures_, op, {}, NameOf));
  }

  std::span<const std::string_view> names() const { return names_; }

 private:
  static std::string_view NameOf(const Signature& signature) { return signature.op->name; }

  std::span<const Signature> Filled(std::span<Signature> some) {
    for (Signature& s : some) {
      std::call_once(filled_[&s - signatures_.data()], [&] {
        s.inputs = PortsAt(*s.op, s.op->inputs, s.version);
        s.outputs = PortsAt(*s.op, s.op->outputs, s.version);
        s.attrs = PartsAt(s.op->attrs, s.version);
      });
    }
    return some;
  }

  std::vector<Ops> families_;
  std::vector<Signature> signatures_;
  std::vector<std::string_view> names_;
  std::vector<std::once_flag> filled_;
};

// Never destroyed, which would take as long as making it.
Registry& TheRegistry() {
  static auto* const registry = new Registry;
  return *registry;
}

}  // namespace

std::span<const Signature> AllSignatures() { return TheRegistry().All(); }

std::span<const std::string_view> OpNames() { return TheRegistry().names(); }

std::span<const Signature> VersionsOf(std::string_view op) {
  if (const std::span<const Signature> found = TheRegistry().Of(op); !found.empty()) return found;
  RefuseOutOfScope(op);
  throw Unsupported(
      Cat("the reference has no op '", op, "'", Suggest(op, {OpNames().begin(), OpNames().end()})));
}

const Signature& FindSignature(std::string_view op, int opset) {
  const std::span<const Signature> versions = VersionsOf(op);
  SupportedIf(opset <= kLatestOpset, "the reference goes up to opset ", kLatestOpset);
  SupportedIf(opset >= versions.front().version, "the reference has ", op, " from opset ",
              versions.front().version, " on");
  return *(std::ranges::upper_bound(versions, opset, {}, &Signature::version) - 1);
}

}  // namespace oprig::reference
