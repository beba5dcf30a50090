#include "harness/cases/value_reader.h"

#include <algorithm>

#include "harness/cases/quant_reader.h"
#include "harness/cases/tensor_spec.h"
#include "reference/definition/op.h"

namespace oprig {
namespace {

bool HasBools(const Yaml& values) {
  return values.IsList() ? std::ranges::any_of(values.Items(), HasBools)
                         : !values.TryNumber() && values.TryInteger();
}

std::function<Tensor(const Value&)> ReadExpected(const Yaml& expected) {
  constexpr std::string_view kOwner = "'expected'";
  // A literal's type is not known yet, so for now it only has to be numbers.
  const Yaml* values = expected.Find("values");
  const bool words = values != nullptr && !ReadDType(expected) && HasBools(*values);
  ReadStatedTensor(expected, words ? DType::kBool : DType::kFloat64, kOwner);
  const bool literal = values != nullptr && expected.Find("shape") == nullptr;
  return [=](const Value& inferred) {
    const Tensor tensor = ReadStatedTensor(expected, inferred.dtype, kOwner);
    const bool flat =
        literal && tensor.rank() <= 1 && tensor.size() == ElementCount(inferred.shape);
    return flat ? tensor.Reshaped(inferred.shape) : tensor;
  };
}

Shape ReadDrawnShape(const Yaml& spec, DType dtype, const std::optional<Distribution>& data) {
  const std::optional<Shape> shape = ReadShape(spec);
  if (!data || data->kind != Distribution::Kind::kEvery) {
    if (!shape) spec.Fail("an input needs 'shape', 'values' or 'file'");
    return *shape;
  }
  const int64_t least = std::min(PatternCount(dtype), kPatternsPerPart);
  if (shape && ElementCount(*shape) < least)
    spec.Fail(Cat("'data: every' takes ", least, " elements of ", dtype, " (leave 'shape' out)"));
  return shape.value_or(Shape{least});
}

}  // namespace

void AddInput(const Yaml& spec, const std::string& name, const reference::Signature& signature,
              const reference::Port& port, DType fallback, Case& c) {
  Value value{name};
  InputSource source{.constant = port.parameter};
  if (!spec.IsMap()) {
    if (!port.parameter)
      spec.Fail(Cat("say what this is for '", name, "': {shape: [...]} or {values: [...]}"));
    source.values = ReadLiteral(spec, fallback, std::nullopt);
  } else {
    spec.AllowKeys({"shape", "dtype", "const", "values", "file", "data", "quant"}, "an input");
    if (const Yaml* constant = spec.Find("const")) source.constant = constant->Bool();
    fallback = ImpliedType(spec, c).value_or(fallback);
    source.values = ReadGivenTensor(spec, fallback);
  }
  const Yaml* data = spec.IsMap() ? spec.Find("data") : nullptr;
  if (source.values) {
    if (data != nullptr) data->Fail("an input with 'values' or 'file' takes no 'data'");
    value.dtype = source.values->dtype();
    value.shape = source.values->shape();
  } else {
    if (port.parameter)
      spec.Fail(Cat("'", port.name, "' of ", signature.op->name, " needs 'values' or 'file'"));
    value.dtype = ReadDType(spec).value_or(fallback);
    if (data != nullptr) source.data = ReadDistribution(*data, value.dtype);
    value.shape = ReadDrawnShape(spec, value.dtype, source.data);
  }
  if (spec.IsMap()) ReadQuant(spec, value, c);
  spec.Blame([&] { signature.CheckInput(port, AsOpsSeeIt(value)); });
  c.graph.inputs.push_back(std::move(value));
  c.data_sets.front().inputs.push_back(std::move(source));
}

void AddIntermediate(const Yaml& spec, const std::string& name, Case& c) {
  spec.AllowKeys({"dtype", "quant"}, "an intermediate");
  if (spec.Find("quant") == nullptr) return;
  Value value{name, ReadDType(spec).value_or(ImpliedType(spec, c).value_or(DType::kFloat32))};
  ReadQuant(spec, value, c);
  c.graph.intermediates.push_back(std::move(value));
}

void AddOutput(const Yaml& spec, const std::string& name, Case& c) {
  Value value{name};
  OutputClaim claim;
  if (!spec.IsNull()) {
    spec.AllowKeys({"shape", "dtype", "expected", "quant"}, "an output");
    claim = {ReadDType(spec), ReadShape(spec)};
    if (const Yaml* expected = spec.Find("expected")) claim.expected = ReadExpected(*expected);
    value.dtype = claim.dtype.value_or(ImpliedType(spec, c).value_or(value.dtype));
    ReadQuant(spec, value, c);
  }
  c.graph.outputs.push_back(std::move(value));
  c.data_sets.front().outputs.push_back(std::move(claim));
}

std::optional<DType> StatedType(const Yaml& spec) {
  if (!spec.IsMap()) return std::nullopt;
  if (spec.Find("quant") != nullptr) return DType::kFloat32;
  if (const std::optional<DType> dtype = ReadDType(spec)) return dtype;
  if (spec.Find("file") == nullptr) return std::nullopt;
  return ReadGivenTensor(spec, DType::kFloat32).value().dtype();
}

DType UsualType(const reference::Port& port) {
  return port.types.Has(DType::kFloat32) ? DType::kFloat32 : port.types.List().front();
}

Value AsOpsSeeIt(const Value& value) {
  return {value.name, value.quant ? DType::kFloat32 : value.dtype, value.shape};
}

}  // namespace oprig
