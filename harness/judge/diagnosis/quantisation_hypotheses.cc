// That a device takes other scales or zero points.
#include <algorithm>

#include "harness/judge/diagnosis/hypothesis.h"

namespace oprig {
namespace {

// `change` is given the quantisation of each tensor that has one.
void AddForEachQuantised(const Graph& graph, const std::string& cause, const std::string& what,
                         const std::function<void(Quantisation&, DType)>& change, Hypotheses& all) {
  for (const auto values : {&Graph::inputs, &Graph::intermediates, &Graph::outputs}) {
    for (size_t i = 0; i < (graph.*values).size(); ++i) {
      const Value& value = (graph.*values)[i];
      if (!value.quant) continue;
      Quantisation changed = *value.quant;
      change(changed, value.dtype);
      if (changed == *value.quant) continue;
      all.push_back({{cause, Cat(value.name, what)},
                     [=](Reading& r) { (r.graph.*values)[i].quant = changed; }});
    }
  }
}

}  // namespace

Hypotheses OfQuantisation(const Graph& graph) {
  Hypotheses all;
  for (size_t i = 1; i < graph.inputs.size(); ++i) {
    const Value& w = graph.inputs[i];
    if (!w.quant || w.dtype != DType::kInt8) continue;
    // So that pairs of products cannot saturate.
    all.push_back({{"input:" + w.name, w.name + " is rounded to 7 bits, as on x86 without VNNI"},
                   [=](Reading& r) {
                     r.Rewrite(i, [](int64_t, double x) { return std::nearbyint(x / 2); });
                     for (float& scale : r.graph.inputs[i].quant.value().scale) scale *= 2;
                   }});
  }
  const auto zero_points = [&](const std::string& what, int64_t (*other)(int64_t, DType)) {
    AddForEachQuantised(
        graph, "zero_point", what,
        [=](Quantisation& quant, DType dtype) {
          for (int64_t& zero : quant.zero_point) zero = other(zero, dtype);
        },
        all);
  };
  zero_points("'s zero point is ignored", [](int64_t, DType) { return int64_t{0}; });
  zero_points("'s zero point has the other sign", [](int64_t zero, DType) { return -zero; });
  zero_points("'s zero point is the middle of its range", [](int64_t, DType dtype) {
    return static_cast<int64_t>((Lowest(dtype) + Highest(dtype) + 1) / 2);
  });
  AddForEachQuantised(
      graph, "zero_point", "'s first zero point serves for all",
      [](Quantisation& quant, DType) {
        if (!quant.zero_point.empty())
          quant.zero_point = Ints(quant.zero_point.size(), quant.zero_point.front());
      },
      all);
  const auto first_scale = [](Quantisation& quant, DType) {
    if (!quant.scale.empty()) quant.scale = Floats(quant.scale.size(), quant.scale.front());
  };
  AddForEachQuantised(graph, "scale", "'s first scale serves for all", first_scale, all);
  // An integer kernel adds the bias before it scales, so that follows the weights.
  if (std::ranges::any_of(graph.inputs, [](const Value& v) { return v.quant && v.quant->axis; })) {
    all.push_back({{"scale", "the first scale serves for all channels"}, [=](Reading& r) {
                     for (Value& input : r.graph.inputs) {
                       if (input.quant) first_scale(*input.quant, input.dtype);
                     }
                   }});
  }
  for (const Value& input : graph.inputs) {
    if (!input.quant || input.quant->axis) continue;
    AddForEachQuantised(
        graph, "scale", " is taken to be quantised as " + input.name,
        [&](Quantisation& quant, DType dtype) {
          if (dtype == input.dtype) quant = *input.quant;
        },
        all);
  }
  return all;
}

}  // namespace oprig
