// Drawing the version, the ports and the storage of a case.
#include <algorithm>

#include "harness/hunt/draw/draw.h"
#include "reference/definition/draft.h"
#include "reference/registry.h"

namespace oprig::hunt {
namespace {

using reference::Signature;

// Mostly the first that has the version, since a runtime lags behind the latest.
int DrawOpset(std::span<const Signature> versions, size_t which, Random& random) {
  constexpr int kOldestInUse = 11;
  const int last =
      which + 1 < versions.size() ? versions[which + 1].version - 1 : reference::kLatestOpset;
  const int first = std::max(versions[which].version, std::min(kOldestInUse, last));
  return random.Chance(0.8) ? first : static_cast<int>(random.Between(first, last));
}

void DrawConstants(Case& c, Random& random) {
  const double share = Pick(random, {0.0, 0.0, 0.5, 1.0, 1.0});
  const double variable_parameters = Pick(random, {0.0, 0.0, 0.0, 0.7});
  for (size_t i = 0; i < c.graph.inputs.size(); ++i) {
    Sources(c)[i].constant = PortOf(c, i).parameter ? !random.Chance(variable_parameters)
                                                    : i > 0 && random.Chance(share);
  }
}

// An op's own draw leaves out only its last outputs.
void SkipOutput(Case& c, Random& random) {
  Node& node = c.graph.nodes[0];
  const size_t position = random.Below(node.outputs.size());
  if (position + 1 == node.outputs.size() || !SignatureOf(c, node).OutputAt(position).optional)
    return;
  Case fewer = c;
  fewer.graph.nodes[0].outputs[position].clear();
  Tidy(fewer);
  if (Inspect(fewer)) c = std::move(fewer);
}

void DrawLayout(Case& c, Random& random) {
  const std::optional<Inspection> seen = Inspect(c);
  if (!seen || c.graph.inputs.empty() || c.graph.inputs[0].shape.size() < 3) return;
  c.graph.inputs[0].layout = Pick(random, {Layout::kNhwc, Layout::kNhwc, Layout::kNchw});
  if (seen->trial.graph.outputs[0].shape.size() >= 3)
    c.graph.outputs[0].layout = c.graph.inputs[0].layout;
}

}  // namespace

Case DrawPlain(const Signature& signature, int opset, uint64_t seed) {
  Case c{"drawn", reference::Draw(signature, seed), std::vector<DataSet>(1)};
  c.graph.opset = opset;
  for (Value& input : c.graph.inputs) {
    Sources(c).push_back({input.constant.has_value(), input.constant});
    input.constant.reset();
  }
  Tidy(c);
  return c;
}

Case DrawForm(std::string_view op, Random& random) {
  const std::span<const Signature> versions = reference::VersionsOf(op);
  const size_t which = random.Below(versions.size());
  const int opset = DrawOpset(versions, which, random);
  Case c = DrawPlain(versions[which], opset, random.Next());
  // An op's own draw is of float32 half the time, and other types have more faults.
  for (int more = Pick(random, {0, 0, 2}); more > 0; --more) {
    if (!c.graph.inputs.empty() && c.graph.inputs[0].dtype == DType::kFloat32)
      c = DrawPlain(versions[which], opset, random.Next());
  }
  // Of several draws the smallest: short axes meet more edges, and need less shrinking.
  for (int more = Pick(random, {0, 0, 0, 1, 3}); more > 0; --more) {
    Case other = DrawPlain(versions[which], opset, random.Next());
    if (InputElements(other) < InputElements(c) && InputElements(other) > 1) c = std::move(other);
  }
  DrawConstants(c, random);
  if (random.Chance(0.3)) SkipOutput(c, random);
  for (int left = Pick(random, {0, 0, 0, 1, 1, 2}); left > 0; --left) Vary(c, random);
  if (random.Chance(0.03)) DrawLayout(c, random);
  return c;
}

bool Quantise(Case& c, Random& random) {
  const std::optional<Inspection> seen = Inspect(c);
  Graph& graph = c.graph;
  if (!seen || graph.inputs.empty() || graph.inputs[0].dtype != DType::kFloat32 ||
      PortOf(c, 0).parameter)
    return false;
  // Boxes, grids and scales are drawn as floats alone.
  if (std::ranges::any_of(graph.nodes,
                          [&](const Node& n) { return SignatureOf(c, n).op->data != nullptr; }))
    return false;
  const DType data = Pick(random, {DType::kUInt8, DType::kUInt8, DType::kInt8, DType::kInt8,
                                   DType::kInt8, DType::kInt16});
  const auto quantise = [&](Value& value, DType dtype, bool symmetric) {
    value.dtype = dtype;
    value.quant = Quantisation{.zero_point = symmetric ? Ints{0} : Ints{}};
  };
  const Node& head = graph.nodes[0];
  const bool product = head.op.starts_with("Conv") || head.op == "Gemm" || head.op == "MatMul";
  for (const size_t i : DataInputs(c)) {
    Value& input = graph.inputs[i];
    if (input.dtype != DType::kFloat32 || (i > 0 && random.Chance(0.1))) continue;
    const bool weights = product && input.name == head.inputs[1];
    if (product && head.HasInput(2) && input.name == head.inputs[2] && input.shape.size() == 1) {
      quantise(input, DType::kInt32, true);
      c.scale_rules[input.name].bias = true;
    } else if (weights && random.Chance(0.7)) {
      quantise(input, DType::kInt8, true);
      // Mostly the output channels, wherever the op has them.
      if (random.Chance(0.5))
        input.quant.value().axis =
            Pick<int64_t>(random, {0, head.op == "Conv" ? 0 : 1, head.op == "MatMul" ? -1 : 0});
    } else {
      quantise(input, data, data == DType::kInt16 || (data == DType::kInt8 && random.Chance(0.3)));
    }
  }
  for (const Value& inner : seen->trial.graph.intermediates) {
    if (inner.dtype == DType::kFloat32 && random.Chance(0.5))
      quantise(graph.intermediates.emplace_back(Value{inner.name}), data, data == DType::kInt16);
  }
  for (size_t i = 0; i < graph.outputs.size(); ++i) {
    if (seen->trial.graph.outputs[i].dtype != DType::kFloat32 || random.Chance(0.05)) continue;
    quantise(graph.outputs[i], data, data == DType::kInt16);
    if (!product && random.Chance(0.4))
      c.scale_rules[graph.outputs[i].name].same_as = graph.inputs[0].name;
  }
  return true;
}

}  // namespace oprig::hunt
