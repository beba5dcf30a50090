// That a device follows another framework's convention for an op, which no attribute expresses.
#include <algorithm>

#include "core/elements.h"
#include "harness/judge/diagnosis/hypothesis.h"
#include "reference/moves.h"

namespace oprig {
namespace {

using reference::Estimate;

// Position i along axis 1 of the input takes what was at `from(i, length)`.
void Reorder(Reading& reading, const std::string& name,
             const std::function<int64_t(int64_t, int64_t)>& from) {
  Estimate& x = reading.inputs[reading.InputIndex(name)];
  Ints cells(x.dim(1));
  for (int64_t i = 0; i < x.dim(1); ++i) cells[i] = from(i, x.dim(1));
  x = reference::Taken(x, 1, cells);
}

void AddUndilatedPadding(const Graph& graph, size_t index, Hypotheses& all) {
  const Node& node = graph.nodes[index];
  if (!node.attrs.contains("auto_pad") || !node.attrs.contains("dilations") ||
      node.op == "ConvTranspose")
    return;
  const auto& mode = std::get<std::string>(node.attrs.at("auto_pad"));
  if (!mode.starts_with("SAME")) return;
  const Shape& x = graph.Find(node.inputs[0]).shape;
  const Ints& kernel = node.Resolved<Ints>("kernel_shape");
  const Ints& strides = node.Resolved<Ints>("strides");
  const size_t rank = kernel.size();
  Ints pads(2 * rank);
  for (size_t i = 0; i < rank; ++i) {
    const int64_t total = std::max<int64_t>(
        (CeilDiv(x[i + 2], strides[i]) - 1) * strides[i] + kernel[i] - x[i + 2], 0);
    pads[i] = mode == "SAME_UPPER" ? total / 2 : total - total / 2;
    pads[i + rank] = total - pads[i];
  }
  all.push_back({{"attribute:auto_pad", Cat("the padding for ", mode,
                                            " leaves out the dilations: pads = ", ToString(pads))},
                 [=](Reading& r) {
                   r.graph.nodes[index].attrs.erase("auto_pad");
                   r.graph.nodes[index].attrs["pads"] = pads;
                 }});
}

void AddInterleavedGroups(const Node& node, Hypotheses& all) {
  const int64_t groups = node.Resolved<int64_t>("group");
  if (groups == 1) return;
  all.push_back({{"input:" + node.inputs[0], "channel c belongs to group c mod " + Cat(groups)},
                 [=, name = node.inputs[0]](Reading& r) {
                   Reorder(r, name, [=](int64_t i, int64_t length) {
                     return i % (length / groups) * groups + i / (length / groups);
                   });
                 }});
}

// With c = n / (n - 1), scale / sqrt(c v + e) is (scale / sqrt(c)) / sqrt(v + e / c).
void AddSampleVariance(const Graph& graph, size_t index, Hypotheses& all) {
  const Node& node = graph.nodes[index];
  const Shape& x = graph.Find(node.inputs[0]).shape;
  const int64_t rank = std::ssize(x);
  const bool layer = node.op == "LayerNormalization";
  int64_t count = ElementCount(x, layer ? node.Resolved<int64_t>("axis") : 2, rank);
  if (node.op == "GroupNormalization") count *= x[1] / node.Resolved<int64_t>("num_groups");
  if (count < 2) return;
  const double share = 1 - 1 / static_cast<double>(count);
  all.push_back({{"formula", "the variance is divided by n - 1"}, [=](Reading& r) {
                   Node& changed = r.graph.nodes[index];
                   changed.attrs["epsilon"] =
                       static_cast<float>(changed.Resolved<float>("epsilon") * share);
                   Estimate& scale = r.inputs[r.InputIndex(changed.inputs[1])];
                   Require(IsFloat(scale.dtype), "it is quantised");
                   std::vector<double> values = ToDoubles(scale.value);
                   for (double& value : values) value *= std::sqrt(share);
                   scale.value = FromDoubles(DType::kFloat64, scale.shape(), values);
                 }});
}

// `gates` has a letter for each, in ONNX's order.
void AddGateOrders(const Node& node, const std::string& gates, Hypotheses& all) {
  std::string order = gates;
  std::ranges::sort(order);
  for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
    if (order == gates) continue;
    const std::string text = Cat("the gates are read in the order ", order, ", and not ", gates);
    all.push_back({{"input:" + node.inputs[1], text}, [=, &node](Reading& r) {
                     // W, R, and B, which has the gates twice.
                     for (const size_t port : {1, 2, 3}) {
                       if (!node.HasInput(port)) continue;
                       Reorder(r, node.inputs[port], [&](int64_t i, int64_t length) {
                         const int64_t count = std::ssize(gates);
                         const int64_t size = length / count / (port == 3 ? 2 : 1);
                         const int64_t gate = i / size % count;
                         return i + (static_cast<int64_t>(order.find(gates[gate])) - gate) * size;
                       });
                     }
                   }});
  }
}

void AddTiledHeads(const Graph& graph, const Node& node, Hypotheses& all) {
  const Shape& q = graph.Find(node.inputs[0]).shape;
  const Shape& k = graph.Find(node.inputs[1]).shape;
  if (q.size() != 4 || k.size() != 4 || k[1] < 2 || q[1] <= k[1]) return;
  Ints heads(q[1]);
  for (int64_t head = 0; head < q[1]; ++head) heads[head] = head % k[1];
  all.push_back(
      {{"input:" + node.inputs[1], Cat("query head h uses key and value head h mod ", k[1])},
       [=, &node](Reading& r) {
         for (const size_t port : {1, 2}) {
           const size_t input = r.InputIndex(node.inputs[port]);
           Require(!r.graph.inputs[input].quant, "it is quantised");
           r.inputs[input] = reference::Taken(r.inputs[input], 1, heads);
           r.graph.inputs[input].shape = r.inputs[input].shape();
         }
       }});
}

void AddRoundingCast(const Graph& graph, const Node& node, Hypotheses& all) {
  if (!IsFloat(graph.Find(node.inputs[0]).dtype) || IsFloat(graph.Find(node.outputs[0]).dtype))
    return;
  all.push_back({{"op:Round", "it rounds to the nearest whole number, and not toward 0"},
                 [name = node.inputs[0]](Reading& r) {
                   r.Rewrite(r.InputIndex(name),
                             [](int64_t, double x) { return std::nearbyint(x); });
                 }});
}

}  // namespace

Hypotheses OfFormulas(const Graph& graph) {
  Hypotheses all;
  for (size_t i = 0; i < graph.nodes.size(); ++i) {
    const Node& node = graph.nodes[i];
    AddUndilatedPadding(graph, i, all);
    if (node.op == "Conv") AddInterleavedGroups(node, all);
    if (node.op == "LayerNormalization" || node.op == "InstanceNormalization" ||
        node.op == "GroupNormalization")
      AddSampleVariance(graph, i, all);
    if (node.op == "LSTM") AddGateOrders(node, "iofc", all);
    if (node.op == "GRU") AddGateOrders(node, "zrh", all);
    if (node.op == "Attention") AddTiledHeads(graph, node, all);
    if (node.op == "Cast") AddRoundingCast(graph, node, all);
  }
  return all;
}

}  // namespace oprig
