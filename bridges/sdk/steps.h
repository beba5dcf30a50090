// Scales and zero points in the forms that integer kernels take. Other forms are Unsupported.
#pragma once

#include "core/graph.h"

namespace oprig::sdk {

// real = scale * (stored - zero_point). The defaults describe a tensor that is not quantised.
struct Steps {
  float scale = 1;
  int32_t zero_point = 0;

  bool operator==(const Steps&) const = default;
};

// Those of a tensor that has one scale.
Steps StepsOf(const Value& value);

// Whether a copy of the bytes of one is the other.
bool StoredAlike(const Value& a, const Value& b);

// What a convolution or matrix product of quantised data and weights needs.
struct ProductSteps {
  Steps data;
  // One, or one for each channel of the result.
  Floats weight_scales;
  int32_t weight_zero_point = 0;
};

// For a node whose inputs are data, weights and perhaps a bias. `axis` is that of the weights along
// which the result's `channels` lie. The bias must be in the steps of the products, as kernels add
// it to their integer sum.
ProductSteps ProductStepsOf(const Graph& graph, const Node& node, std::optional<int64_t> axis,
                            int64_t channels);

}  // namespace oprig::sdk
