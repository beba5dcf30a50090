#include "reference/pieces.h"

#include <algorithm>
#include <set>

#include "core/error.h"

namespace oprig::reference {
namespace {

// Ops whose inputs broadcast in all directions, and that have no other rule for their shapes. One
// that is missing here only takes more memory.
bool IsElementwise(const Node& node) {
  // clang-format off
  static const std::set<std::string_view> kOps = {
      "Abs", "Acos", "Acosh", "Add", "And", "Asin", "Asinh", "Atan", "Atanh", "BitShift",
      "BitwiseAnd", "BitwiseNot", "BitwiseOr", "BitwiseXor", "Cast", "Ceil", "Celu", "Clip",
      "Cos", "Cosh", "Div", "Elu", "Equal", "Erf", "Exp", "Floor", "Gelu", "Greater",
      "GreaterOrEqual", "HardSigmoid", "HardSwish", "IsInf", "IsNaN", "LeakyRelu", "Less",
      "LessOrEqual", "Log", "Max", "Min", "Mish", "Mod", "Mul", "Neg", "Not", "Or", "Pow",
      "Reciprocal", "Relu", "Round", "Selu", "Shrink", "Sigmoid", "Sign", "Sin", "Sinh",
      "Softplus", "Softsign", "Sqrt", "Sub", "Swish", "Tan", "Tanh", "ThresholdedRelu", "Where",
      "Xor"};
  // clang-format on
  return node.domain.empty() && kOps.contains(node.op);
}

// Clip's bounds do not broadcast, and a piece would hide the shape of one that is no scalar.
bool HasShapedBound(const Graph& graph, const Node& node) {
  for (size_t i = 1; node.op == "Clip" && i < node.inputs.size(); ++i) {
    if (!node.inputs[i].empty() && !graph.Find(node.inputs[i]).shape.empty()) return true;
  }
  return false;
}

}  // namespace

std::optional<Pieces> Pieces::Of(const Graph& graph, std::span<const Estimate> inputs,
                                 int64_t least, int64_t size) {
  if (graph.nodes.size() != 1 || graph.outputs.size() != 1) return std::nullopt;
  const Node& node = graph.nodes[0];
  Shape shape;
  try {
    for (const Estimate& input : inputs) shape = BroadcastShape(shape, input.shape());
    if (ElementCount(shape) <= least) return std::nullopt;
  } catch (const InvalidInput&) {
    return std::nullopt;
  }
  const auto is_read = [&](const Value& v) { return std::ranges::count(node.inputs, v.name) > 0; };
  const bool fits = IsElementwise(node) && !graph.IsQuantised() &&
                    node.outputs == Strings{graph.outputs[0].name} &&
                    std::ranges::all_of(graph.inputs, is_read) &&
                    std::ranges::all_of(inputs, &Estimate::exact) && !HasShapedBound(graph, node);
  return fits ? std::optional(Pieces(graph, inputs, std::move(shape), size)) : std::nullopt;
}

Pieces::Pieces(const Graph& graph, std::span<const Estimate> inputs, Shape shape, int64_t size)
    : graph_(&graph), inputs_(inputs), shape_(std::move(shape)), joined_inputs_(inputs.size()) {
  std::vector<bool> before;
  for (size_t axis = 0; axis < shape_.size(); ++axis) {
    if (shape_[axis] == 1) continue;
    std::vector<bool> whole(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i)
      whole[i] = PadRank(inputs[i].shape(), shape_.size())[axis] != 1;
    if (whole != before) joined_.push_back(1);
    joined_.back() *= shape_[axis];
    for (size_t i = 0; i < inputs.size(); ++i) {
      joined_inputs_[i].resize(joined_.size());
      joined_inputs_[i].back() = whole[i] ? joined_.back() : 1;
    }
    before = std::move(whole);
  }
  int64_t inner = 1;
  for (axis_ = std::ssize(joined_) - 1; inner * joined_[axis_] < size; --axis_)
    inner *= joined_[axis_];
  step_ = size / inner;
  per_row_ = joined_[axis_] / step_;
}

// The last piece of a row takes what is left over, since a few elements alone might all be open.
Pieces::Piece Pieces::At(int64_t index) const {
  const int64_t place = index % per_row_;
  Ints start = Coordinates(index / per_row_, {joined_.begin(), joined_.begin() + axis_});
  start.push_back(place * step_);
  const int64_t length = place + 1 < per_row_ ? step_ : joined_[axis_] - start.back();
  const auto cut = [&](const Shape& of) {
    const Ints strides = Strides(of);
    int64_t first = 0;
    for (int64_t axis = 0; axis <= axis_; ++axis)
      first += of[axis] == 1 ? 0 : start[axis] * strides[axis];
    Shape shape(of.begin() + axis_, of.end());
    if (shape[0] != 1) shape[0] = length;
    return std::pair(first, shape);
  };
  Piece piece{*graph_};
  std::tie(piece.first, piece.shape) = cut(joined_);
  for (size_t i = 0; i < inputs_.size(); ++i) {
    const auto [first, shape] = cut(joined_inputs_[i]);
    // An op may ask for a scalar.
    const Tensor part =
        inputs_[i].rank() == 0 ? inputs_[i].value : inputs_[i].value.Part(first, shape);
    piece.inputs.push_back(Exactly(part, inputs_[i].origin));
    Value& value = piece.graph.inputs[i];
    value.shape = part.shape();
    if (value.constant) value.constant = part;
  }
  return piece;
}

}  // namespace oprig::reference
