#include "bridges/onednn/lowering.h"

#include <algorithm>

#include "bridges/sdk/layout.h"
#include "core/elements.h"

namespace oprig::onednn {
namespace {

void RefuseQuantised(const Value& value, const Node& node) {
  SupportedIf(!value.quant, "oneDNN has no ", node.op, " with a quantised ", value.name);
}

}  // namespace

Operand Lowering::StoredInput(size_t index, const View& view) const {
  return {StoredInput(index).buffer, Strided(InputValue(index).dtype, view)};
}

Operand Lowering::Input(size_t index) const {
  RefuseQuantised(InputValue(index), node);
  return StoredInput(index);
}

Operand Lowering::Output(size_t index) const {
  RefuseQuantised(OutputValue(index), node);
  return StoredOutput(index);
}

Operand Lowering::Parameter(size_t index, DType dtype, const Shape& shape) const {
  const Value& value = InputValue(index);
  RefuseQuantised(value, node);
  SupportedIf(std::ranges::count(graph.inputs, value.name, &Value::name) > 0, "a ", node.op,
              " whose parameter ", value.name, " is another node's result");
  SupportedIf(IsFloat(value.dtype) && IsFloat(dtype), "a ", node.op, " from ", value.dtype, " to ",
              dtype);
  SupportedIf(value.dtype == dtype || FormatOf(dtype).Holds(FormatOf(value.dtype)), "oneDNN takes ",
              value.name, " in ", dtype);
  return plan.Buffer(Dense(dtype, shape), [&value, dtype, shape](sdk::Io& io) {
    const Tensor repeated = Materialise(io.Input(value.name), BroadcastView(value.shape, shape));
    const Tensor widened = FromDoubles(dtype, {repeated.size()}, ToDoubles(repeated));
    return sdk::StageInput(widened, {0}, value.name);
  });
}

Operand Lowering::Constant(DType dtype, size_t rank, double number) const {
  return plan.Buffer(Dense(dtype, Shape(rank, 1)), [dtype, number](sdk::Io&) {
    return sdk::StageInput(FromDoubles(dtype, {1}, std::vector{number}), {0}, "a constant");
  });
}

Operand Lowering::Real(const Value& value) const {
  if (!value.quant) return plan.BufferOf(value);
  const Operand real = plan.Temporary(Dense(DType::kFloat32, value.shape));
  Requantise(plan.BufferOf(value), sdk::StepsOf(value), real, {});
  return real;
}

void Lowering::Requantise(const Operand& from, const sdk::Steps& from_steps, const Operand& to,
                          const sdk::Steps& to_steps) const {
  const auto attributes = NewAttributes();
  if (from_steps != to_steps) {
    SetOutputScales(attributes, {from_steps.scale / to_steps.scale});
    SetZeroPoint(attributes, DNNL_ARG_SRC, from_steps.zero_point);
    SetZeroPoint(attributes, DNNL_ARG_DST, to_steps.zero_point);
  }
  plan.Reorder(from, to, attributes);
}

void Lowering::RefuseInt32() const {
  SupportedIf(InputValue(0).dtype != DType::kInt32, "oneDNN computes int32 in float32");
}

}  // namespace oprig::onednn
