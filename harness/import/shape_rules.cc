#include "harness/import/shape_rules.h"

#include <utility>

#include "core/elements.h"
#include "reference/definition/call.h"

namespace oprig {
namespace {

using reference::CheckedAxis;

const Shape& In(const Step& step, size_t position) { return step.inputs.at(position)->shape; }

int64_t AxisOf(const Step& step) {
  return CheckedAxis(step.Attr<int64_t>("axis", 0), std::ssize(In(step, 0)), "axis");
}

bool KeepsShape(const Step& step) {
  return step.Is({"Abs",
                  "Acos",
                  "Acosh",
                  "Asin",
                  "Asinh",
                  "Atan",
                  "Atanh",
                  "BitwiseNot",
                  "Cast",
                  "CastLike",
                  "Ceil",
                  "Celu",
                  "Clip",
                  "Cos",
                  "Cosh",
                  "CumSum",
                  "DequantizeLinear",
                  "Dropout",
                  "Elu",
                  "Erf",
                  "Exp",
                  "Floor",
                  "Gelu",
                  "HardSigmoid",
                  "HardSwish",
                  "IsInf",
                  "IsNaN",
                  "LayerNormalization",
                  "LeakyRelu",
                  "Log",
                  "LogSoftmax",
                  "LpNormalization",
                  "Mish",
                  "Neg",
                  "Not",
                  "PRelu",
                  "QuantizeLinear",
                  "RMSNormalization",
                  "Reciprocal",
                  "Relu",
                  "RotaryEmbedding",
                  "Round",
                  "ScatterElements",
                  "ScatterND",
                  "Selu",
                  "Sigmoid",
                  "Sign",
                  "Sin",
                  "Sinh",
                  "Softmax",
                  "Softplus",
                  "Softsign",
                  "Sqrt",
                  "Swish",
                  "Tan",
                  "Tanh",
                  "ThresholdedRelu",
                  "Trilu"});
}

bool Broadcasts(const Step& step) {
  return step.Is({"Add",        "And",         "BitShift", "BitwiseAnd", "BitwiseOr",
                  "BitwiseXor", "Div",         "Equal",    "Greater",    "GreaterOrEqual",
                  "Less",       "LessOrEqual", "Max",      "Mean",       "Min",
                  "Mod",        "Mul",         "Or",       "Pow",        "Sub",
                  "Sum",        "Where",       "Xor"});
}

Shape Broadcast(const Step& step) {
  Shape shape;
  for (const Edge* input : step.inputs) shape = BroadcastShape(shape, input->shape);
  return shape;
}

Shape Product(Shape a, Shape b) {
  Shape matrix;
  const auto split = [&](Shape& factor, bool left) {
    const bool vector = factor.size() == 1;
    const int64_t last = factor.back();
    const int64_t before = vector ? last : factor[factor.size() - 2];
    if (!vector) matrix.push_back(left ? before : last);
    factor.resize(vector ? 0 : factor.size() - 2);
    return left ? last : before;
  };
  const int64_t columns = split(a, true);
  const int64_t rows = split(b, false);
  Require(columns == rows, "A has ", columns, " columns, but B has ", rows, " rows");
  Shape shape = BroadcastShape(a, b);
  shape.insert(shape.end(), matrix.begin(), matrix.end());
  return shape;
}

Shape Gemm(const Step& step) {
  const auto factor = [&](size_t position, const char* turned) {
    const Shape& shape = In(step, position);
    return step.Attr<int64_t>(turned, 0) != 0 ? Shape(shape.rbegin(), shape.rend()) : shape;
  };
  return Product(factor(0, "transA"), factor(1, "transB"));
}

Shape Gather(const Step& step) {
  Shape shape = In(step, 0);
  shape.insert(shape.erase(shape.begin() + AxisOf(step)), In(step, 1).begin(), In(step, 1).end());
  return shape;
}

std::optional<Shape> Transpose(const Step& step) {
  const Shape& from = In(step, 0);
  const Ints axes = reference::AxisRange(0, std::ssize(from));
  Ints order = step.Attr("perm", Ints(axes.rbegin(), axes.rend()));
  // The reference says what is wrong with it.
  if (!std::ranges::is_permutation(order, axes)) return std::nullopt;
  for (int64_t& axis : order) axis = from[axis];
  return order;
}

Shape Concat(const Step& step) {
  const int64_t axis = AxisOf(step);
  Shape shape = In(step, 0);
  for (size_t i = 1; i < step.inputs.size(); ++i) {
    Shape part = In(step, i);
    const int64_t length = part.size() == shape.size() ? std::exchange(part[axis], shape[axis]) : 0;
    Require(part == shape, "shapes ", ToString(In(step, 0)), " and ", ToString(In(step, i)),
            " differ on another axis than ", axis);
    shape[axis] += length;
  }
  return shape;
}

Shape Reduce(const Step& step) {
  const Shape& from = In(step, 0);
  Ints axes = step.Input(1) ? ToInts(ValueOf(*step.inputs[1])) : step.Attr("axes", Ints());
  if (axes.empty() && step.Attr<int64_t>("noop_with_empty_axes", 0) == 0)
    axes = reference::AxisRange(0, std::ssize(from));
  for (int64_t& axis : axes) axis = CheckedAxis(axis, std::ssize(from), "axes");
  Shape shape;
  for (int64_t axis = 0; axis < std::ssize(from); ++axis) {
    const bool reduced = std::ranges::count(axes, axis) > 0;
    if (!reduced || step.Attr<int64_t>("keepdims", 1) != 0)
      shape.push_back(reduced ? 1 : from[axis]);
  }
  return shape;
}

}  // namespace

std::optional<Shape> ShapeByRule(const Step& step) {
  if (KeepsShape(step)) return In(step, 0);
  if (Broadcasts(step)) return Broadcast(step);
  if (step.Is({"MatMul", "MatMulInteger"})) return Product(In(step, 0), In(step, 1));
  if (step.Is({"QLinearMatMul"})) return Product(In(step, 0), In(step, 3));
  if (step.Is({"Gemm"})) return Gemm(step);
  if (step.Is({"Gather"})) return Gather(step);
  if (step.Is({"Transpose"})) return Transpose(step);
  if (step.Is({"Concat"})) return Concat(step);
  if (step.Is({"ConstantOfShape"})) return ToInts(ValueOf(*step.inputs[0]));
  if (step.Is({"Expand"})) return BroadcastShape(In(step, 0), ToInts(ValueOf(*step.inputs[1])));
  if (step.node.op.starts_with("Reduce")) return Reduce(step);
  return std::nullopt;
}

bool IsBatched(const Step& step) {
  const bool pool = step.node.op.ends_with("Pool") && !step.Is({"MaxRoiPool"});
  const bool inference = step.Is({"BatchNormalization"}) && step.outputs.size() == 1;
  return pool || inference ||
         step.Is({"Conv", "ConvInteger", "ConvTranspose", "DepthToSpace", "GroupNormalization",
                  "InstanceNormalization", "LRN", "QLinearConv", "SpaceToDepth"});
}

bool HasDataDependentShape(const Step& step) {
  return step.Is({"Compress", "NonMaxSuppression", "NonZero", "Unique"});
}

}  // namespace oprig
