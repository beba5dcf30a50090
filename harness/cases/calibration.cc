#include "harness/cases/calibration.h"

#include <algorithm>

#include "core/elements.h"
#include "reference/definition/call.h"

namespace oprig {
namespace {

template <typename List>
void Repeat(List& list, size_t count, const Value& value, const char* what) {
  Require(list.size() <= 1 || list.size() == count, "'", value.name, "' of ", ToString(value.shape),
          " needs ", count, " ", what, count == 1 ? "" : "s", ", but has ", list.size());
  if (list.size() == 1) list = List(count, list.front());
}

// Returns how many scales it takes.
size_t Normalise(Value& value) {
  Quantisation& quant = value.quant.value();
  if (quant.axis) {
    quant.axis =
        reference::CheckedAxis(*quant.axis, std::ssize(value.shape), value.name + ".quant.axis");
  }
  const size_t count = ElementCount(quant.ScaleShape(value.shape));
  Repeat(quant.scale, count, value, "scale");
  Repeat(quant.zero_point, count, value, "zero point");
  return count;
}

// Adds what is missing of the i-th scale and zero point, so that `low` to `high` fits. They are
// either side of 0.
void Cover(Value& value, size_t i, double low, double high) {
  Quantisation& quant = value.quant.value();
  const auto lowest = static_cast<double>(Lowest(value.dtype));
  const auto highest = static_cast<double>(Highest(value.dtype));
  if (quant.zero_point.size() == i) {
    const double share = high > low ? -low / (high - low) : 0.5;
    quant.zero_point.push_back(
        static_cast<int64_t>(std::floor(lowest + share * (highest - lowest) + 0.5)));
  }
  if (quant.scale.size() > i) return;
  const auto zero = static_cast<double>(quant.zero_point[i]);
  const double scale = std::max(zero < highest ? high / (highest - zero) : 0,
                                zero > lowest ? low / (lowest - zero) : 0);
  quant.scale.push_back(scale >= kFloat32Format.min_normal
                            ? static_cast<float>(std::min(scale, kFloat32Format.max))
                            : 1);
}

const Quantisation& CompleteQuant(const Graph& graph, const std::string& name, const Value& user) {
  const std::optional<Quantisation>& quant = graph.Find(name).quant;
  Require(quant && !quant->scale.empty() && !quant->zero_point.empty(), "the scale of '", user.name,
          "' comes from '", name, "', which must be quantised and come before it");
  return quant.value();
}

Quantisation OfBias(const Value& bias, const Node& node, const Graph& graph) {
  Require(node.inputs.size() > 2 && node.HasInput(0) && node.HasInput(1) && !bias.shape.empty(),
          "'quant: bias' is for a vector that follows a node's data and weights");
  const Quantisation& data = CompleteQuant(graph, node.inputs[0], bias);
  const Quantisation& weights = CompleteQuant(graph, node.inputs[1], bias);
  Require(!data.axis && weights.block_size == 0,
          "'quant: bias' needs one scale for the data, and weights without blocks");
  Quantisation quant{.scale = weights.scale, .zero_point = {0}};
  for (float& scale : quant.scale) scale *= data.scale.front();
  if (weights.axis) quant.axis = -1;
  return quant;
}

}  // namespace

void QuantiseForDomain(Value& value, const reference::Domain& domain, reference::Random random) {
  // One scale has to do for what the float probe draws at three.
  const double reach = domain.run > 0 ? 2 : 1;
  for (size_t i = 0, count = Normalise(value); i < count; ++i) {
    const double low = std::min(domain.low, 0.0) * reach * (1 - random.Unit() / 2);
    const double high = std::max(domain.high, 0.0) * reach * (1 - random.Unit() / 2);
    Cover(value, i, low, high);
  }
}

void QuantiseForValues(Value& value, const reference::Estimate& real, double share) {
  const size_t count = Normalise(value);
  const Quantisation& quant = value.quant.value();
  if (quant.scale.size() == count && quant.zero_point.size() == count) return;
  Require(!quant.axis, "'", value.name,
          "' is a result, so 'auto' gives it one scale and takes no 'axis'");
  double low = 0;
  double high = 0;
  for (const double x : ToDoubles(real.value)) {
    if (!reference::IsFinite(x)) continue;
    low = std::min(low, x);
    high = std::max(high, x);
  }
  // The last bits of the reference depend on the CPU, and the scale should not.
  const auto coarse = [=](double size) {
    return kTf32Format.Round(std::min(share * size, kTf32Format.max));
  };
  Cover(value, 0, -coarse(-low), coarse(high));
}

void QuantiseByRule(Value& value, const ScaleRule& rule, const Node& node, const Graph& graph) {
  if (rule.bias) {
    value.quant = OfBias(value, node, graph);
  } else {
    Require(graph.Find(rule.same_as).dtype == value.dtype, "'", value.name, "' needs the type of '",
            rule.same_as, "' to be quantised the same");
    value.quant = CompleteQuant(graph, rule.same_as, value);
  }
  Normalise(value);
}

}  // namespace oprig
