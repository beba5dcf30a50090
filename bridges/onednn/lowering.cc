#include "bridges/onednn/lowering.h"

#include <algorithm>

#include "bridges/sdk/layout.h"
#include "core/elements.h"

namespace oprig::onednn {

Operand Lowering::Input(size_t index) const {
  const Value& value = InputValue(index);
  return plan.Buffer(Dense(value.dtype, value.shape),
                     [&value](sdk::Io& io) { return io.Input(value.name); });
}

Operand Lowering::Output(size_t index) const {
  const auto value = std::ranges::find(graph.outputs, node.outputs.at(index), &Value::name);
  if (value == graph.outputs.end()) {
    const Value& unread = OutputValue(index);
    return plan.Temporary(Dense(unread.dtype, unread.shape), unread.name);
  }
  return plan.Buffer(
      Dense(value->dtype, value->shape),
      [position = value - graph.outputs.begin()](sdk::Io& io) { return io.outputs()[position]; });
}

Operand Lowering::Input(size_t index, const View& view) const {
  return {Input(index).buffer, Strided(InputValue(index).dtype, view)};
}

Operand Lowering::Parameter(size_t index, DType dtype, const Shape& shape) const {
  const Value& value = InputValue(index);
  SupportedIf(value.dtype == dtype || FormatOf(dtype).Holds(FormatOf(value.dtype)), "oneDNN takes ",
              value.name, " in ", dtype);
  return plan.Buffer(Dense(dtype, shape), [&value, dtype, shape](sdk::Io& io) {
    const Tensor repeated = Materialise(io.Input(value.name), BroadcastView(value.shape, shape));
    const Tensor widened = FromDoubles(dtype, {repeated.size()}, ToDoubles(repeated));
    return sdk::StageInput(widened, {0}, value.name);
  });
}

std::optional<double> Lowering::Scalar(size_t index) const {
  const std::optional<Tensor>& constant = InputValue(index).constant;
  if (!constant || constant->size() != 1) return std::nullopt;
  return ToDoubles(*constant)[0];
}

void Lowering::RefuseInt32() const {
  SupportedIf(InputValue(0).dtype != DType::kInt32, "oneDNN computes int32 in float32");
}

}  // namespace oprig::onednn
