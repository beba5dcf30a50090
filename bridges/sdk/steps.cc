#include "bridges/sdk/steps.h"

#include <algorithm>

namespace oprig::sdk {
namespace {

const Quantisation& QuantOf(const Value& value) {
  if (!value.quant) throw Unsupported(Cat("a float ", value.name, " among quantised factors"));
  SupportedIf(value.quant->block_size == 0, "scales in blocks, as ", value.name, " has");
  SupportedIf(!value.quant->scale.empty(), "an empty ", value.name);
  return *value.quant;
}

void CheckBias(const Value& bias, const ProductSteps& steps) {
  SupportedIf(bias.quant && bias.dtype == DType::kInt32, "a bias that is not a quantised int32");
  const Quantisation& quant = QuantOf(bias);
  const Floats& weights = steps.weight_scales;
  bool fits = !quant.axis || *quant.axis + 1 == std::ssize(bias.shape);
  for (size_t i = 0; i < std::max(quant.scale.size(), weights.size()); ++i) {
    fits &= quant.scale[i % quant.scale.size()] == steps.data.scale * weights[i % weights.size()];
  }
  SupportedIf(fits, "a bias whose scale is not that of the data times that of the weights");
}

}  // namespace

Steps StepsOf(const Value& value) {
  if (!value.quant) return {};
  const Quantisation& quant = *value.quant;
  SupportedIf(quant.scale.size() == 1, "more than one scale for ", value.name);
  return {quant.scale[0], static_cast<int32_t>(quant.zero_point.at(0))};
}

bool StoredAlike(const Value& a, const Value& b) {
  return a.dtype == b.dtype && StepsOf(a) == StepsOf(b);
}

ProductSteps ProductStepsOf(const Graph& graph, const Node& node, std::optional<int64_t> axis,
                            int64_t channels) {
  const Value& data = graph.Find(node.inputs.at(0));
  const Value& weights = graph.Find(node.inputs.at(1));
  QuantOf(data);
  const Quantisation& quant = QuantOf(weights);
  const int64_t zero_point = quant.zero_point.at(0);
  SupportedIf(std::ranges::count(quant.zero_point, zero_point) == std::ssize(quant.zero_point),
              "more than one zero point for ", weights.name);
  ProductSteps steps{StepsOf(data), quant.scale, static_cast<int32_t>(zero_point)};
  if (quant.scale.size() > 1) {
    SupportedIf(quant.axis == axis, "scales of ", weights.name, " that vary within a channel");
    // The groups of a ConvTranspose share their scales.
    for (size_t i = quant.scale.size(); i < static_cast<size_t>(channels); ++i) {
      steps.weight_scales.push_back(quant.scale[i % quant.scale.size()]);
    }
  }
  if (node.HasInput(2)) CheckBias(graph.Find(node.inputs[2]), steps);
  return steps;
}

}  // namespace oprig::sdk
