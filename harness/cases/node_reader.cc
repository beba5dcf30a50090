#include "harness/cases/node_reader.h"

#include <algorithm>

#include "harness/cases/tensor_spec.h"
#include "harness/yaml/spelling.h"
#include "reference/registry.h"

namespace oprig {
namespace {

using reference::AttrType;
using reference::Signature;

std::string_view OpOf(const Yaml& op) { return Respelled(op.Text(), reference::OpNames()); }

Attribute ReadAttribute(const Yaml& value, AttrType type) {
  switch (type) {
    case AttrType::kInt:
      return value.TryBool() ? int64_t{value.Bool()} : value.Int();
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
    case AttrType::kStringList: {
      Strings texts(value.Items().size());
      std::ranges::transform(value.Items(), texts.begin(), &Yaml::Text);
      return texts;
    }
    case AttrType::kTensor:
      return value.IsMap() ? ReadStatedTensor(value, DType::kFloat32, "a tensor attribute")
                           : ReadLiteral(value, DType::kFloat32, std::nullopt);
    case AttrType::kDType:
      return value.TryInteger() ? value.Int() : static_cast<int64_t>(value.Type());
  }
  throw std::logic_error("unknown attribute type");
}

// 1 is an integer, and 1.0 and 1e0 are floats.
AttrType TypeAsWritten(const Yaml& value) {
  if (value.IsMap()) return AttrType::kTensor;
  const auto all = [&](const auto& holds) { return std::ranges::all_of(value.OneOrMore(), holds); };
  const auto whole = [](const Yaml& item) {
    const bool as_float = item.Text().find_first_of(".eE") != std::string::npos &&
                          !item.Text().starts_with("0x") && item.TryNumber();
    return !item.quoted() && item.TryInteger() && !as_float;
  };
  if (all(whole)) return value.IsList() ? AttrType::kIntList : AttrType::kInt;
  if (all([](const Yaml& item) { return !item.quoted() && item.TryNumber(); }))
    return value.IsList() ? AttrType::kFloatList : AttrType::kFloat;
  return value.IsList() ? AttrType::kStringList : AttrType::kString;
}

}  // namespace

Attributes ReadUntypedAttributes(const Yaml& attrs) {
  Attributes read;
  for (const auto& [name, value] : EntriesOf(attrs)) {
    if (!value.IsNull()) read[name.Text()] = ReadAttribute(value, TypeAsWritten(value));
  }
  return read;
}

int ReadOpset(const Yaml& opset, const std::vector<Yaml>& ops) {
  int chosen = kDefaultOpset;
  for (const Yaml& op : ops) {
    chosen =
        std::max(chosen, op.Blame([&] { return reference::VersionsOf(OpOf(op)).front().version; }));
  }
  if (opset.IsNull()) return chosen;
  chosen = static_cast<int>(std::clamp<int64_t>(opset.Int(), 0, INT_MAX));
  for (const Yaml& op : ops) opset.Blame([&] { reference::FindSignature(OpOf(op), chosen); });
  return chosen;
}

const Signature& ReadNode(const Yaml& op, const Yaml& attrs, int opset, Node& node) {
  const Signature& signature =
      *op.Blame([&] { return &reference::FindSignature(OpOf(op), opset); });
  node.op = signature.op->name;
  node.version = signature.version;
  for (const Yaml::Entry& entry : EntriesOf(attrs)) {
    const std::string& name = entry.key.Text();
    // A sweep leaves an attribute out with null, also at an opset that lacks it.
    const auto& in_any_version = signature.op->attrs;
    if (entry.value.IsNull() &&
        std::ranges::count(in_any_version, name, &reference::Attr::name) > 0)
      continue;
    const reference::Attr* attr = entry.key.Blame([&] { return &signature.FindAttr(name); });
    entry.value.Blame(
        [&] { attr->Check(node.attrs[name] = ReadAttribute(entry.value, attr->type)); });
  }
  attrs.Blame([&] { signature.CheckAttrs(node.attrs); });
  return signature;
}

void CheckEquationIsWhole(const Yaml& attrs, const Node& node) {
  if (node.op != "Einsum") return;
  const Yaml& equation = attrs.At("equation", "Einsum");
  const std::string& text = equation.Text();
  if (equation.quoted() || std::ranges::count(text, ',') + 1 >= std::ssize(node.inputs)) return;
  equation.Fail(Cat("'", text, "' has too few terms for ", node.inputs.size(),
                    " inputs (inside [] a comma ends a value, so put the equation in quotes)"));
}

}  // namespace oprig
