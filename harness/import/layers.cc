#include "harness/import/layers.h"

#include <cmath>
#include <set>

#include "core/elements.h"
#include "harness/import/inference.h"

namespace oprig {
namespace {

bool IsConversion(const Step& step) { return step.Is({"QuantizeLinear", "DequantizeLinear"}); }

const Edge& StoredSide(const Step& conversion) {
  return *(conversion.Is({"QuantizeLinear"}) ? conversion.outputs : conversion.inputs).front();
}

// Whether `quant` can say what it does: between float32 and integers, with fixed scales.
bool FitsQuant(const Step& step) {
  if (!step.skipped.empty() || step.node.attrs.contains("precision")) return false;
  const Edge& stored = StoredSide(step);
  const Edge& real = *(&stored == step.inputs[0] ? step.outputs : step.inputs).front();
  if (IsFloat(stored.dtype) || real.dtype != DType::kFloat32) return false;
  if (step.inputs[1]->dtype != DType::kFloat32) return false;
  for (const Edge* parameter : {step.Input(1), step.Input(2)}) {
    if (parameter != nullptr && !(parameter->constant && parameter->computable)) return false;
  }
  const Quantisation quant = QuantisationOf(step);
  if (quant.axis && (*quant.axis < 0 || *quant.axis >= std::ssize(stored.shape))) return false;
  const auto usable = [](float scale) { return scale > 0 && std::isfinite(scale); };
  const auto zero = [](int64_t point) { return point == 0; };
  return quant.block_size >= 0 && !quant.scale.empty() &&
         static_cast<double>(quant.scale.size()) == SizeOf(quant.ScaleShape(stored.shape)) &&
         quant.zero_point.size() == quant.scale.size() &&
         std::ranges::all_of(quant.scale, usable) &&
         (stored.dtype != DType::kInt32 || std::ranges::all_of(quant.zero_point, zero));
}

const Step* SoleReader(const Edge* edge) {
  if (edge == nullptr || edge->leaves_model || edge->readers.size() != 1) return nullptr;
  const Step* reader = edge->readers.front();
  return reader->skipped.empty() ? reader : nullptr;
}

const Step* QuantiserOf(const Edge* edge) {
  const Step* reader = SoleReader(edge);
  const bool fits = reader != nullptr && reader->Is({"QuantizeLinear"}) &&
                    reader->inputs[0] == edge && FitsQuant(*reader);
  return fits ? reader : nullptr;
}

void AddStep(const Step& step, Layer& layer) {
  layer.steps.push_back(&step);
  for (size_t i = 0; i < step.inputs.size() && !IsConversion(step); ++i) {
    const Step* source = step.inputs[i] ? step.inputs[i]->source : nullptr;
    if (source && source->Is({"DequantizeLinear"}) && !IsParameter(step, i) && FitsQuant(*source))
      layer.conversions[step.inputs[i]] = source;
  }
}

// The bias and the activation that come before the step's result is quantised, if it ever is.
std::vector<const Step*> TailOf(const Step& step) {
  constexpr size_t kLongest = 2;
  std::vector<const Step*> tail;
  for (const Step* last = &step; QuantiserOf(last->outputs[0]) == nullptr;) {
    const Edge* result = last->outputs[0];
    last = last->outputs.size() == 1 ? SoleReader(result) : nullptr;
    const auto fixed = [&](const Edge* input) {
      return input == nullptr || input == result || input->constant;
    };
    if (last == nullptr || tail.size() == kLongest || !last->Is({"Add", "Clip", "Relu"}) ||
        !std::ranges::all_of(last->inputs, fixed))
      return {};
    tail.push_back(last);
  }
  return tail;
}

Layer LayerFrom(const Step& step) {
  Layer layer;
  AddStep(step, layer);
  if (layer.conversions.empty()) return layer;
  for (const Step* next : TailOf(step)) AddStep(*next, layer);
  for (const Edge* output : layer.steps.back()->outputs) {
    if (const Step* quantiser = QuantiserOf(output)) layer.conversions[output] = quantiser;
  }
  return layer;
}

}  // namespace

const Edge& Layer::Stored(const Edge& real) const {
  const auto found = conversions.find(&real);
  return found == conversions.end() ? real : StoredSide(*found->second);
}

Quantisation QuantisationOf(const Step& conversion) {
  const Tensor& scale = ValueOf(*conversion.inputs[1]);
  Quantisation quant{.scale = {scale.data<float>(), scale.data<float>() + scale.size()},
                     .zero_point = conversion.Input(2) ? ToInts(ValueOf(*conversion.inputs[2]))
                                                       : Ints(scale.size())};
  if (scale.size() == 1) return quant;
  const auto axis = conversion.Attr<int64_t>("axis", 1);
  quant.axis = axis < 0 ? axis + std::ssize(conversion.inputs[0]->shape) : axis;
  quant.block_size = conversion.Attr<int64_t>("block_size", 0);
  return quant;
}

std::vector<Layer> FindLayers(const Trace& trace) {
  std::vector<Layer> layers;
  std::set<const Step*> taken;
  // Each tensor with a step that takes it quantised.
  std::set<std::pair<const Edge*, const Step*>> absorbed;
  const auto is_free = [&](const Step& step) {
    return step.skipped.empty() && !step.folded && !taken.contains(&step);
  };
  for (const Step& step : trace.steps) {
    if (!is_free(step) || step.Is({"DequantizeLinear"})) continue;
    const Layer& layer = layers.emplace_back(LayerFrom(step));
    taken.insert(layer.steps.begin(), layer.steps.end());
    for (const auto& [edge, conversion] : layer.conversions) {
      if (conversion->Is({"QuantizeLinear"})) taken.insert(conversion);
      for (const Step* reader : layer.steps) absorbed.emplace(edge, reader);
    }
  }
  for (const Step& step : trace.steps) {
    if (!is_free(step) || !step.Is({"DequantizeLinear"})) continue;
    const Edge* real = step.outputs[0];
    const auto takes_it = [&](const Step* reader) { return absorbed.contains({real, reader}); };
    if (real->leaves_model || !std::ranges::all_of(real->readers, takes_it))
      layers.push_back({{&step}});
  }
  std::ranges::sort(layers, {}, [](const Layer& layer) { return layer.steps.front()->index; });
  return layers;
}

}  // namespace oprig
