// Drawing the nodes that follow the first.
#include <algorithm>

#include "harness/hunt/draw/draw.h"
#include "harness/hunt/sizes.h"
#include "reference/registry.h"

namespace oprig::hunt {
namespace {

// What runtimes fuse with the node before, or fold that node into.
constexpr std::array<std::string_view, 16> kFusable = {
    "Relu",    "Relu",        "Clip", "LeakyRelu",          "Sigmoid", "HardSigmoid",
    "Add",     "Add",         "Mul",  "BatchNormalization", "Conv",    "MatMul",
    "MaxPool", "AveragePool", "Cast", "Transpose"};

// A draw of the op whose first input can be `from`.
std::optional<Case> DrawFollower(std::string_view op, int opset, const Value& from,
                                 Random& random) {
  if (reference::VersionsOf(op).front().version > opset) return std::nullopt;
  const reference::Signature& signature = reference::FindSignature(op, opset);
  if (signature.inputs.empty() || signature.inputs[0].parameter ||
      !signature.inputs[0].types.Has(from.dtype))
    return std::nullopt;
  for (int tries = 0; tries < 12; ++tries) {
    Case c = DrawPlain(signature, opset, random.Next());
    const Value first = c.graph.inputs[0];
    if (first.shape.size() != from.shape.size()) continue;
    std::vector<Size> sizes = SizesOf(c);
    std::erase_if(sizes,
                  [](const Size& s) { return s.kind != Size::Kind::kDimension || s.value == 1; });
    for (Size& size : sizes) {
      const auto axis = std::ranges::find(first.shape, size.value) - first.shape.begin();
      if (axis < std::ssize(from.shape)) size.value = from.shape[axis];
    }
    c = Resized(std::move(c), sizes);
    for (const size_t i : DataInputs(c)) {
      if (PortOf(c, i).type == PortOf(c, 0).type) c.graph.inputs[i].dtype = from.dtype;
    }
    return c;
  }
  return std::nullopt;
}

Case Joined(Case c, Case follower, Random& random) {
  const auto renamed = [&](const std::string& name) {
    return name.empty() ? name : Cat(name, "_", c.graph.nodes.size() + 1);
  };
  Node node = follower.graph.nodes[0];
  for (Strings* names : {&node.inputs, &node.outputs})
    std::ranges::transform(*names, names->begin(), renamed);
  node.inputs[0] = c.graph.outputs.back().name;
  c.graph.outputs.pop_back();
  for (size_t i = 1; i < follower.graph.inputs.size(); ++i) {
    c.graph.inputs.push_back(follower.graph.inputs[i]);
    c.graph.inputs.back().name = renamed(c.graph.inputs.back().name);
    Sources(c).push_back(Sources(follower)[i]);
    Sources(c).back().constant |= random.Chance(0.8);
  }
  for (const std::string& name : node.outputs) c.graph.outputs.push_back({name});
  c.graph.nodes.push_back(std::move(node));
  Tidy(c);
  return c;
}

}  // namespace

bool Lengthen(Case& c, const Strings& ops, Random& random) {
  constexpr int64_t kLargest = 1 << 13;
  const size_t wanted = Pick<size_t>(random, {2, 2, 2, 3});
  std::optional<Inspection> seen = Inspect(c);
  for (int tries = 0; tries < 6 && seen && c.graph.nodes.size() < wanted; ++tries) {
    const Value& from = seen->trial.graph.outputs.back();
    if (c.graph.outputs.size() > 1 || c.graph.HasLayouts() || ElementCount(from.shape) > kLargest)
      break;
    std::string_view op = kFusable[random.Below(kFusable.size())];
    if (random.Chance(0.2) || std::ranges::count(ops, op) == 0) op = ops[random.Below(ops.size())];
    std::optional<Case> follower = DrawFollower(op, c.graph.opset, from, random);
    if (!follower || InputElements(*follower) > 4 * kLargest) continue;
    Case longer = Joined(c, std::move(*follower), random);
    std::optional<Inspection> now = Inspect(longer);
    if (!now || !now->defined()) continue;
    c = std::move(longer);
    seen = std::move(now);
  }
  return c.graph.nodes.size() > 1;
}

}  // namespace oprig::hunt
