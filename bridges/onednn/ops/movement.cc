// The ops that move or convert elements, on the reorder and concat primitives.
#include "bridges/onednn/ops/families.h"

namespace oprig::onednn {
namespace {

void Move(const Lowering& op, const Operand& from, const Shape& shape, size_t output = 0) {
  op.Requantise(from, sdk::StepsOf(op.InputValue(0)), op.StoredOutput(output).Reshaped(shape),
                sdk::StepsOf(op.OutputValue(output)));
}

// Writes a view of the first input to an output.
void Gather(const Lowering& op, const View& view, size_t output = 0) {
  Move(op, op.StoredInput(0, view), view.shape, output);
}

void Copy(const Lowering& op) {
  const Shape& shape = op.OutputValue().shape;
  Move(op, op.StoredInput(0).Reshaped(shape), shape);
}

void Cast(const Lowering& op) {
  const DType from = op.InputValue(0).dtype;
  const DType to = op.OutputValue().dtype;
  if (!IsFloat(to)) {
    SupportedIf(!IsFloat(from), "oneDNN rounds a float that ONNX truncates");
    SupportedIf(Lowest(to) <= Lowest(from) && Highest(from) <= Highest(to),
                "oneDNN saturates an integer that does not fit");
  }
  op.plan.Reorder(op.Input(0), op.Output());
}

void Transpose(const Lowering& op) {
  Gather(op, PermutedView(op.InputValue(0).shape, op.List("perm")));
}

void Slice(const Lowering& op) {
  const Ints& starts = op.List("starts");
  const Ints& steps = op.List("steps");
  View view{op.OutputValue().shape, Strides(op.InputValue(0).shape)};
  for (size_t axis = 0; axis < view.shape.size(); ++axis) {
    view.offset += starts[axis] * view.strides[axis];
    if (view.shape[axis] <= 1) continue;
    SupportedIf(steps[axis] > 0, "oneDNN has no negative strides");
    view.strides[axis] *= steps[axis];
  }
  Gather(op, view);
}

void Split(const Lowering& op) {
  const int64_t axis = op.Int("axis");
  const Ints& parts = op.List("split");
  View view{op.InputValue(0).shape, Strides(op.InputValue(0).shape)};
  for (size_t i = 0; i < parts.size(); ++i) {
    view.shape[axis] = parts[i];
    if (op.node.HasOutput(i)) Gather(op, view, i);
    view.offset += parts[i] * view.strides[axis];
  }
}

void DepthToSpace(const Lowering& op) {
  const Shape& x = op.InputValue(0).shape;
  const int64_t b = op.Int("blocksize");
  const int64_t c = x[1] / (b * b);
  Gather(op, op.Text("mode") == "DCR"
                 ? PermutedView({x[0], b, b, c, x[2], x[3]}, {0, 3, 4, 1, 5, 2})
                 : PermutedView({x[0], c, b, b, x[2], x[3]}, {0, 1, 4, 2, 5, 3}));
}

void SpaceToDepth(const Lowering& op) {
  const Shape& x = op.InputValue(0).shape;
  const int64_t b = op.Int("blocksize");
  Gather(op, PermutedView({x[0], x[1], x[2] / b, b, x[3] / b, b}, {0, 3, 5, 1, 2, 4}));
}

// The primitive has no scales, so a piece with other steps than the whole is requantised first.
Operand Piece(const Lowering& op, size_t index) {
  const Value& piece = op.InputValue(index);
  const Value& whole = op.OutputValue();
  if (sdk::StoredAlike(piece, whole)) return op.StoredInput(index);
  const Operand alike = op.plan.Temporary(Dense(whole.dtype, piece.shape));
  op.Requantise(op.StoredInput(index), sdk::StepsOf(piece), alike, sdk::StepsOf(whole));
  return alike;
}

void Concat(const Lowering& op) {
  const Operand y = op.StoredOutput();
  const int count = static_cast<int>(op.node.inputs.size());
  Arguments inputs;
  std::vector<Desc> descs;
  for (int i = 0; i < count; ++i) {
    inputs.push_back({DNNL_ARG_MULTIPLE_SRC + i, Piece(op, i)});
    descs.push_back(inputs.back().operand.desc);
  }
  op.plan.Append(
      Ask(Cat("this concat on ", y.dtype()), dnnl_concat_primitive_desc_create, &y.desc, count,
          static_cast<int>(op.Int("axis")), descs.data(), NewAttributes().get(), op.plan.engine()),
      inputs, {{DNNL_ARG_DST, y}});
}

}  // namespace

Lowerings MovementOps() {
  return {
      {"Cast", Cast},
      {"Concat", Concat},
      {"DepthToSpace", DepthToSpace},
      {"Flatten", Copy},
      {"Identity", Copy},
      {"Reshape", Copy},
      {"Slice", Slice},
      {"SpaceToDepth", SpaceToDepth},
      {"Split", Split},
      {"Squeeze", Copy},
      {"Transpose", Transpose},
      {"Unsqueeze", Copy},
  };
}

}  // namespace oprig::onednn
