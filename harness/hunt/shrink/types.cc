// Trying a case in plainer types, and in the other versions of its op.
#include <algorithm>
#include <set>

#include "core/elements.h"
#include "harness/hunt/shrink/passes.h"
#include "reference/registry.h"

namespace oprig::hunt {
namespace {

using Answer = Search::Answer;
using reference::Signature;

std::span<const DType> PlainerThan(DType dtype) {
  const std::span<const DType> all = TypesByPlainness();
  return {all.begin(), std::ranges::find(all, dtype)};
}

// With all inputs that may have to share its type. Of a chain, that is any that does.
void Retype(Case& c, size_t input, DType dtype) {
  const DType old = c.graph.inputs[input].dtype;
  const std::string_view variable = PortOf(c, input).type;
  for (size_t i = 0; i < c.graph.inputs.size(); ++i) {
    Value& value = c.graph.inputs[i];
    const bool tied =
        PortOf(c, i).type == variable || (c.graph.nodes.size() > 1 && !PortOf(c, i).parameter);
    if (value.dtype != old || value.quant || !tied) continue;
    value.dtype = dtype;
    if (std::optional<Tensor>& values = Sources(c)[i].values)
      values = FromNumbers(dtype, value.shape, NumbersOf(*values));
  }
}

// A list is an attribute in some versions, and an input in others.
std::optional<Case> InVersion(Case c, const Signature& to) {
  const std::vector<Setting> settings = SettingsOf(c);
  const Signature& from = SignatureOf(c, c.graph.nodes[0]);
  Node& node = c.graph.nodes[0];
  c.graph.opset = to.version;
  for (const Setting& setting : settings) {
    if (!setting.whole) continue;
    if (setting.input && to.HasAttr(setting.name)) {
      node.inputs[from.InputIndex(setting.name)].clear();
      Set(c, {0, setting.name, {}, setting.list}, setting.numbers);
    } else if (!setting.input && to.HasInput(setting.name)) {
      node.attrs.erase(setting.name);
      const size_t position = to.InputIndex(setting.name);
      node.inputs.resize(std::max(node.inputs.size(), position + 1));
      node.inputs[position] = setting.name;
      c.graph.inputs.push_back({setting.name, DType::kInt64});
      Sources(c).push_back({.constant = true});
      Set(c, {0, setting.name, c.graph.inputs.size() - 1, setting.list}, setting.numbers);
    }
  }
  Tidy(c);
  // Nothing else may look at a case that does not fit its signature.
  return Inspect(c) ? std::optional(std::move(c)) : std::nullopt;
}

}  // namespace

void SimplifyTypes(Search& search) {
  std::set<std::string_view> done;
  for (size_t i = 0; i < search.best().graph.inputs.size(); ++i) {
    const Value input = search.best().graph.inputs[i];
    const reference::Port& port = PortOf(search.best(), i);
    if (input.quant || !done.insert(port.type).second) continue;
    for (const DType dtype : PlainerThan(input.dtype)) {
      if (port.types.Has(dtype) && search.TakesEdit([&](Case& c) { Retype(c, i, dtype); })) break;
    }
  }
  for (size_t n = 0; n < search.best().graph.nodes.size() && !search.best().custom; ++n) {
    const Node node = search.best().graph.nodes[n];
    for (const auto& [name, value] : node.attrs) {
      if (SignatureOf(search.best(), node).FindAttr(name).type != reference::AttrType::kDType)
        continue;
      const std::optional<DType> own = DTypeFromOnnx(std::get<int64_t>(value));
      for (const DType dtype : own ? PlainerThan(*own) : std::span<const DType>()) {
        const auto edit = [&, &key = name](Case& c) {
          c.graph.nodes[n].attrs[key] = static_cast<int64_t>(dtype);
        };
        if (search.TakesEdit(edit)) break;
      }
    }
  }
}

Traits TryVersions(Search& search) {
  if (search.best().graph.nodes.size() > 1 || search.best().custom) return {};
  const std::span<const Signature> versions =
      reference::VersionsOf(search.best().graph.nodes[0].op);
  const auto own = [&] { return SignatureOf(search.best(), search.best().graph.nodes[0]).version; };
  // The first version above the newest that fails, if that one passes.
  std::optional<int> fixed;
  auto version = versions.rbegin();
  for (; version->version > own(); ++version) {
    std::optional<Case> c = InVersion(search.best(), *version);
    const Answer answer = c ? search.Try(std::move(*c), Search::Leeway::kTraits) : Answer::kInvalid;
    if (answer == Answer::kTaken) break;
    if (answer == Answer::kPasses) fixed = version->version;
  }
  Traits needs;
  if (fixed) Add(needs, BelowOpset(*fixed));
  for (int oldest = own(); ++version != versions.rend();) {
    std::optional<Case> c = InVersion(search.best(), *version);
    const Answer answer = c ? search.Ask(std::move(*c)) : Answer::kInvalid;
    if (answer == Answer::kSeen) oldest = version->version;
    if (answer != Answer::kPasses) continue;
    Add(needs, FromOpset(oldest));
    break;
  }
  return needs;
}

}  // namespace oprig::hunt
