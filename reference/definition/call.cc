#include "reference/definition/call.h"

#include <algorithm>

#include "core/elements.h"

namespace oprig::reference {
namespace {

// A float64 `roi` says nothing of how float32 data is computed. Range has only such inputs.
bool AnyFloat64(const Signature& signature, const std::vector<const Estimate*>& inputs) {
  const bool has_data = !std::ranges::all_of(signature.inputs, &Port::parameter);
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i] == nullptr || inputs[i]->dtype != DType::kFloat64) continue;
    if (!has_data || !signature.InputAt(i).parameter) return true;
  }
  return false;
}

}  // namespace

Call::Call(const Signature& signature, const Node& node, std::vector<const Estimate*> inputs,
           const Numerics& numerics)
    : signature_(signature),
      node_(node),
      inputs_(std::move(inputs)),
      arithmetic_(numerics, AnyFloat64(signature, inputs_)),
      resolved_(node.attrs) {
  for (const Attr& attr : signature.attrs) {
    if (attr.fallback) resolved_.emplace(attr.name, *attr.fallback);
  }
}

const Estimate* Call::FindInput(std::string_view name) const {
  for (size_t i = 0; i < std::min(inputs_.size(), signature_.inputs.size()); ++i) {
    if (signature_.inputs[i].name == name) return inputs_[i];
  }
  return nullptr;
}

bool Call::Has(std::string_view name) const {
  if (FindInput(name) != nullptr || node_.attrs.contains(name)) return true;
  return signature_.HasAttr(name) && signature_.FindAttr(name).fallback.has_value();
}

const Estimate& Call::Input(std::string_view name) const {
  const Estimate* input = FindInput(name);
  Require(input != nullptr, node_.op, " needs the input '", name, "'");
  return *input;
}

std::vector<Estimate> Call::Inputs() const {
  std::vector<Estimate> present;
  for (const Estimate* input : inputs_) {
    if (input != nullptr) present.push_back(*input);
  }
  return present;
}

const Attribute& Call::Get(std::string_view name) const {
  if (const auto found = node_.attrs.find(name); found != node_.attrs.end()) return found->second;
  Require(Has(name), node_.op, " needs '", name, "'");
  return signature_.FindAttr(name).fallback.value();
}

int64_t Call::Int(std::string_view name) const { return std::get<int64_t>(Get(name)); }

double Call::Float(std::string_view name) const { return std::get<float>(Get(name)); }

const std::string& Call::Text(std::string_view name) const {
  return std::get<std::string>(Get(name));
}

const Strings& Call::TextList(std::string_view name) const { return std::get<Strings>(Get(name)); }

const Tensor& Call::TensorAttr(std::string_view name) const { return std::get<Tensor>(Get(name)); }

DType Call::Type(std::string_view name) const {
  Require(Int(name) > 0, "'", name, "' is ", Int(name), ", which is no element type");
  const std::optional<DType> dtype = DTypeFromOnnx(Int(name));
  SupportedIf(dtype.has_value(), "the reference has no element type ", Int(name));
  return dtype.value();
}

Ints Call::IntList(std::string_view name) {
  const Estimate* input = FindInput(name);
  Ints list = input != nullptr ? ToInts(Steering(*input, name)) : std::get<Ints>(Get(name));
  Resolve(name, list);
  return list;
}

Ints Call::IntList(std::string_view name, Ints fallback) {
  if (Has(name)) return IntList(name);
  Resolve(name, fallback);
  return fallback;
}

std::vector<double> Call::FloatList(std::string_view name) {
  const Estimate* input = FindInput(name);
  if (input == nullptr) {
    const auto& floats = std::get<Floats>(Get(name));
    return {floats.begin(), floats.end()};
  }
  std::vector<double> list = ToDoubles(Steering(*input, name));
  Resolve(name, Floats(list.begin(), list.end()));
  return list;
}

int64_t Call::Axis(std::string_view name, int64_t rank) {
  const int64_t axis = CheckedAxis(Int(name), rank, name);
  Resolve(name, axis);
  return axis;
}

Ints Call::Axes(std::string_view name, int64_t rank) {
  Ints axes = IntList(name, {});
  for (auto axis = axes.begin(); axis != axes.end(); ++axis) {
    *axis = CheckedAxis(*axis, rank, name);
    Require(std::find(axes.begin(), axis, *axis) == axis, "'", name, "' has axis ", *axis,
            " twice");
  }
  Resolve(name, axes);
  return axes;
}

void Call::Resolve(std::string_view name, Attribute value) {
  resolved_.insert_or_assign(std::string(name), std::move(value));
}

int64_t CheckedAxis(int64_t axis, int64_t rank, std::string_view what) {
  Require(axis >= -rank && axis < rank, "'", what, "' has ", axis, ", which is no axis of rank ",
          rank);
  return axis < 0 ? axis + rank : axis;
}

Ints AxisRange(int64_t first, int64_t last) {
  Ints axes;
  for (int64_t axis = first; axis < last; ++axis) axes.push_back(axis);
  return axes;
}

}  // namespace oprig::reference
