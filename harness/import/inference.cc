#include "harness/import/inference.h"

#include <cstdlib>

#include "harness/import/shape_rules.h"
#include "reference/registry.h"

namespace oprig {
namespace {

using reference::Signature;

const Signature& SignatureOf(const Step& step) {
  return reference::FindSignature(step.node.op, step.opset);
}

// Large ones are fresh pages, which take no memory until they are written.
Tensor Zeros(DType dtype, const Shape& shape) {
  SupportedIf(SizeOf(shape) <= kMaxElements, "a tensor has more than ", kMaxElements, " elements");
  void* bytes = std::calloc(ElementCount(shape) + 1, ByteSize(dtype));
  if (bytes == nullptr) throw std::bad_alloc();
  return {dtype, shape, {static_cast<std::byte*>(bytes), std::free}};
}

void CheckSignature(const Step& step) {
  std::vector<Value> values(step.inputs.size());
  std::vector<const Value*> present(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    if (const Edge* input = step.inputs[i])
      present[i] = &(values[i] = {input->name, input->dtype, input->shape});
  }
  SignatureOf(step).Check(step.node, present);
}

// Nothing if the step names a type that the reference lacks.
std::optional<DType> TypeOfOutput(const Step& step) {
  for (const char* attribute : {"to", "output_dtype"}) {
    if (const auto code = step.Attr<int64_t>(attribute, 0); code != 0) return DTypeFromOnnx(code);
  }
  if (step.Is({"ConstantOfShape"})) return step.Attr("value", Tensor()).dtype();
  if (step.Is({"DequantizeLinear"})) return step.inputs[1]->dtype;
  if (step.Is({"QuantizeLinear"}) && !step.Input(2)) return DType::kUInt8;
  const Signature& signature = SignatureOf(step);
  const reference::Port& port = signature.outputs.front();
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    if (step.inputs[i] && signature.InputAt(i).type == port.type) return step.inputs[i]->dtype;
  }
  const std::vector<DType> types = port.types.List();
  return types.size() == 1 ? std::optional(types.front()) : std::nullopt;
}

// A few integers may steer an op without being its parameter, as STFT's frame step does.
bool NeedsValues(const Step& step, size_t position) {
  const Edge& input = *step.inputs[position];
  return IsParameter(step, position) || (position > 0 && input.constant && input.computable &&
                                         !IsFloat(input.dtype) && SizeOf(input.shape) <= kMaxRank);
}

void Settle(Edge* output, DType dtype, const Shape& shape) {
  if (output == nullptr) return;
  SupportedIf(std::ssize(shape) <= kMaxRank, "a tensor has a rank above ", kMaxRank);
  for (const int64_t dim : shape) {
    Require(dim >= 0, "it gives the shape ", ToString(shape));
    SupportedIf(dim <= kMaxElements, "a tensor has more than ", kMaxElements, " elements");
  }
  output->dtype = dtype;
  output->shape = shape;
  output->unknown.clear();
}

void SettleWith(const Step& step, const std::vector<Tensor>& values) {
  for (size_t i = 0; i < values.size(); ++i) {
    Settle(step.outputs[i], values[i].dtype(), values[i].shape());
    if (step.outputs[i]) step.outputs[i]->value = values[i];
  }
}

}  // namespace

bool IsParameter(const Step& step, size_t position) {
  return SignatureOf(step).InputAt(position).parameter;
}

const std::vector<Inference::Form>& Inference::OnStandIns(const Step& step) {
  std::string key = Fingerprint(step);
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    if (const Edge* input = step.inputs[i])
      key += NeedsValues(step, i) ? Fingerprint(ValueOf(*input))
                                  : Describe(input->dtype, input->shape);
  }
  if (const auto found = known_.find(key); found != known_.end()) return found->second;

  const bool batched = IsBatched(step) && !step.inputs[0]->shape.empty();
  std::vector<Tensor> inputs(step.inputs.size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Edge* input = step.inputs[i];
    if (input == nullptr) continue;
    Shape shape = input->shape;
    if (batched && i == 0) shape[0] = 0;
    inputs[i] = NeedsValues(step, i) ? ValueOf(*input) : Zeros(input->dtype, shape);
  }
  std::vector<Form> forms;
  for (const Tensor& output : RunStep(step, inputs)) {
    forms.push_back({output.dtype(), output.shape()});
    if (batched) forms.back().shape.at(0) = step.inputs[0]->shape[0];
  }
  return known_[key] = std::move(forms);
}

void Inference::Complete(Step& step) {
  CheckSignature(step);
  bool constant = true;
  bool computable = true;
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    const Edge* input = step.inputs[i];
    if (input == nullptr || step.Is({"Shape", "Size"})) continue;
    constant &= input->constant;
    computable &= input->computable;
    SupportedIf(input->computable || !IsParameter(step, i), "its '",
                SignatureOf(step).InputAt(i).name, "' depends on data that is not known");
  }

  const std::optional<DType> dtype = step.outputs.size() == 1 ? TypeOfOutput(step) : std::nullopt;
  if (step.Is({"Shape", "Size"})) {
    SettleWith(step, RunStep(step, {Zeros(step.inputs[0]->dtype, step.inputs[0]->shape)}));
  } else if (HasDataDependentShape(step)) {
    if (!computable) return;
    std::vector<Tensor> inputs;
    inputs.reserve(step.inputs.size());
    for (const Edge* input : step.inputs) inputs.push_back(input ? ValueOf(*input) : Tensor());
    SettleWith(step, RunStep(step, inputs));
  } else if (const std::optional<Shape> shape = dtype ? ShapeByRule(step) : std::nullopt) {
    Settle(step.outputs[0], dtype.value(), *shape);
  } else {
    const std::vector<Form>& forms = OnStandIns(step);
    for (size_t i = 0; i < forms.size(); ++i)
      Settle(step.outputs[i], forms[i].dtype, forms[i].shape);
  }
  step.folded = constant;
  for (Edge* output : step.outputs) {
    if (output == nullptr) continue;
    output->constant = constant;
    output->computable = computable;
  }
}

}  // namespace oprig
