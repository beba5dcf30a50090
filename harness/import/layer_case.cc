#include "harness/import/layer_case.h"

#include "core/elements.h"
#include "harness/import/inference.h"
#include "reference/registry.h"

namespace oprig {
namespace {

bool AllZero(const Ints& numbers) { return std::ranges::count(numbers, 0) == std::ssize(numbers); }

bool IsProduct(const Step& step) { return step.Is({"Conv", "ConvTranspose", "Gemm", "MatMul"}); }

class CaseMaker {
 public:
  CaseMaker(const Layer& layer, RealData real) : layer_(layer), real_(real) {
    case_.data_sets.resize(1);
  }

  LayerCase Make() && {
    for (const Step* step : layer_.steps) AddNode(*step);
    return {std::move(case_), std::move(key_), all_given_};
  }

 private:
  // What a case says of an input's elements.
  enum class Keep : uint8_t {
    kNothing,
    kValues,
    // The values of the first layer, for others that differ only in them.
    kExample,
  };

  void AddNode(const Step& step) {
    const reference::Signature& signature = reference::FindSignature(step.node.op, step.opset);
    case_.graph.opset = std::max(case_.graph.opset, step.opset);
    key_ += Fingerprint(step);
    Node node = step.node;
    for (size_t i = 0; i < step.inputs.size(); ++i) {
      if (step.inputs[i] == nullptr) continue;
      const bool inner = step.inputs[i] == previous_;
      node.inputs[i] = inner ? previous_name_ : NewName(signature.InputAt(i).name);
      if (inner) key_ += " from before";
      if (!inner) AddInput(step, i, node.inputs[i], signature.InputAt(i).name);
    }
    for (size_t i = 0; i < step.outputs.size(); ++i) {
      if (step.outputs[i] == nullptr) continue;
      node.outputs[i] = NewName(signature.OutputAt(i).name);
      if (&step == layer_.steps.back()) AddOutput(*step.outputs[i], node.outputs[i]);
    }
    previous_ = step.outputs[0];
    previous_name_ = node.outputs[0];
    case_.graph.nodes.push_back(std::move(node));
  }

  std::string NewName(std::string_view port) {
    const int uses = ++uses_[port];
    return uses == 1 ? std::string(port) : Cat(port, uses);
  }

  Value ValueFor(const Edge& real, const std::string& name) {
    const Edge& stored = layer_.Stored(real);
    SupportedIf(SizeOf(stored.shape) <= kMaxElements, "a tensor has more than ", kMaxElements,
                " elements");
    Value value{name, stored.dtype, stored.shape};
    key_ += Describe(value.dtype, value.shape);
    if (&stored == &real) return value;
    const Quantisation& quant = value.quant.emplace(QuantisationOf(*layer_.conversions.at(&real)));
    key_ +=
        Cat("quant ", quant.axis.value_or(-1), " ", quant.block_size, AllZero(quant.zero_point));
    return value;
  }

  Keep WhatToKeep(const Step& step, size_t position, const Edge& edge,
                  std::string_view port) const {
    if (!edge.computable) return Keep::kNothing;
    if (IsParameter(step, position) || real_ == RealData::kActivations) return Keep::kValues;
    if (!edge.constant) return Keep::kNothing;
    if (port.ends_with("zero_point")) return Keep::kExample;
    // The model's scale for a product would saturate what drawn data gives. The reference's fits.
    if (step.Is({"QLinearConv", "QLinearMatMul"}) && port.ends_with("scale"))
      return real_ == RealData::kWeights && port != "y_scale" ? Keep::kValues : Keep::kNothing;
    if (real_ == RealData::kWeights) return Keep::kValues;
    if (port.ends_with("_scale")) return Keep::kExample;
    // An exponent, a limit or an index is part of what the layer does. Where one number meets
    // another, they are scales.
    const double size = SizeOf(edge.shape);
    if (size == 1 && step.Is({"Mul"}) && SizeOf(step.outputs[0]->shape) == 1) return Keep::kExample;
    const bool few = size <= (edge.dtype == DType::kInt64 ? kMaxRank : 1);
    const bool weight = IsProduct(step) || step.node.op.ends_with("Normalization");
    return few && !weight ? Keep::kValues : Keep::kNothing;
  }

  void AddInput(const Step& step, size_t position, const std::string& name, std::string_view port) {
    const Edge& edge = layer_.Stored(*step.inputs[position]);
    Value value = ValueFor(*step.inputs[position], name);
    InputSource source{.constant = edge.constant};
    const Keep keep = WhatToKeep(step, position, edge, port);
    if (keep != Keep::kNothing) source.values = ValueOf(edge);
    all_given_ &= source.values.has_value();
    key_ += source.constant ? " const" : "";
    if (keep == Keep::kValues) key_ += Fingerprint(source.values.value());
    if (keep == Keep::kValues && value.quant) key_ += Join(value.quant->scale);
    if (keep == Keep::kExample && !IsFloat(edge.dtype))
      key_ += AllZero(ToInts(source.values.value())) ? " zero" : "";
    if (value.quant && !source.values) ChooseScalesOfDrawn(step, position, value);
    case_.graph.inputs.push_back(std::move(value));
    case_.data_sets.front().inputs.push_back(std::move(source));
  }

  // Drawn weights get scales that suit them, and a bias follows those.
  void ChooseScalesOfDrawn(const Step& step, size_t position, Value& value) {
    Quantisation& quant = value.quant.value();
    const bool weight = IsProduct(*layer_.steps.front()) || quant.axis;
    if (!weight || !step.inputs[position]->constant) return;
    const auto per_tensor = [](const Value& x) { return x.quant && !x.quant->axis; };
    const auto unblocked = [](const Value& w) { return w.quant && w.quant->block_size == 0; };
    const std::vector<Value>& inputs = case_.graph.inputs;
    if (IsProduct(step) && position == 2 && value.dtype == DType::kInt32 &&
        value.shape.size() == 1 && per_tensor(inputs[0]) && unblocked(inputs[1])) {
      case_.scale_rules[value.name].bias = true;
    }
    quant.scale.clear();
    quant.zero_point = AllZero(quant.zero_point) ? Ints{0} : Ints{};
  }

  void AddOutput(const Edge& edge, const std::string& name) {
    if (!edge.unknown.empty()) {
      case_.graph.outputs.push_back({name});
      return;
    }
    Value value = ValueFor(edge, name);
    const auto same = std::ranges::find_if(case_.graph.inputs, [&](const Value& input) {
      return value.quant && input.dtype == value.dtype && input.quant == value.quant;
    });
    if (same != case_.graph.inputs.end()) key_ += " same as " + same->name;
    if (value.quant && !value.quant->axis && !all_given_ && IsProduct(*layer_.steps.front()))
      value.quant->scale.clear();
    case_.graph.outputs.push_back(std::move(value));
  }

  const Layer& layer_;
  RealData real_;
  Case case_;
  std::string key_;
  bool all_given_ = true;
  std::map<std::string_view, int> uses_;
  // The result of the step before, in a chain.
  const Edge* previous_ = nullptr;
  std::string previous_name_;
};

}  // namespace

LayerCase MakeLayerCase(const Layer& layer, RealData real) { return CaseMaker(layer, real).Make(); }

}  // namespace oprig
