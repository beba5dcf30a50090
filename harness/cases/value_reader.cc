#include "harness/cases/value_reader.h"

#include <strings.h>

#include <algorithm>

#include "harness/cases/quant_reader.h"
#include "harness/cases/tensor_spec.h"
#include "reference/definition/op.h"

namespace oprig {
namespace {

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

// A dimension that is named gets its first size.
std::optional<Shape> ReadNamedShape(const Yaml& spec, const Graph& graph, Value& value) {
  const Yaml* dims = spec.Find("shape");
  if (graph.dynamic.empty() || dims == nullptr) return ReadShape(spec);
  Shape first;
  Shape largest;
  Strings names;
  for (const Yaml& dim : dims->Items()) {
    const auto named = graph.dynamic.find(dim.Text());
    const Ints sizes = named != graph.dynamic.end() ? named->second : Ints{dim.Int()};
    first.push_back(sizes.front());
    largest.push_back(std::ranges::max(sizes));
    names.push_back(named != graph.dynamic.end() ? named->first : "");
  }
  dims->Blame([&] { return ElementCount(largest); });
  if (!std::ranges::all_of(names, &std::string::empty)) value.dims = std::move(names);
  return first;
}

Layout ReadLayout(const Yaml& spec) {
  const Yaml* given = spec.Find("layout");
  if (given == nullptr) return Layout::kAny;
  const auto* const found = std::ranges::find_if(kLayoutNames, [&](std::string_view name) {
    return strcasecmp(std::string(name).c_str(), given->Text().c_str()) == 0;
  });
  if (found == kLayoutNames.end())
    given->Fail("'layout' is NCHW, NHWC or any; the first two serve for any rank from 3 on");
  return static_cast<Layout>(found - kLayoutNames.begin());
}

void CheckDynamic(const Yaml& spec, const Graph& graph, const Value& value,
                  const InputSource& source) {
  if (!graph.dynamic.empty() && source.data && source.data->kind == Distribution::Kind::kEvery)
    spec.Fail("'data: every' does not go with 'dynamic'");
  if (value.dims.empty()) return;
  if (source.constant) spec.Fail("a constant cannot have a dynamic dimension");
  if (value.quant && value.quant->axis)
    spec.Fail("a tensor with a dynamic dimension has one scale, and no 'axis'");
}

Shape ReadDrawnShape(const Yaml& spec, const std::optional<Shape>& shape, DType dtype,
                     const std::optional<Distribution>& data) {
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

void AddInput(const Yaml& spec, const std::string& name, const std::optional<Use>& use,
              DType fallback, Case& c) {
  Value value{name};
  const bool parameter = use && use->port->parameter;
  InputSource source{.constant = parameter};
  std::optional<Shape> shape;
  if (!spec.IsMap()) {
    if (!parameter)
      spec.Fail(Cat("say what this is for '", name, "': {shape: [...]} or {values: [...]}"));
    source.values = ReadLiteral(spec, fallback, std::nullopt);
  } else {
    spec.AllowKeys({"shape", "dtype", "const", "values", "file", "data", "quant", "layout"},
                   "an input");
    if (const Yaml* constant = spec.Find("const")) source.constant = constant->Bool();
    fallback = ImpliedType(spec, c).value_or(fallback);
    shape = ReadNamedShape(spec, c.graph, value);
    if (!value.dims.empty() && (spec.Find("values") != nullptr || spec.Find("file") != nullptr))
      spec.Fail("an input with 'values' or 'file' cannot have a dynamic dimension");
    if (value.dims.empty()) source.values = ReadGivenTensor(spec, fallback);
    value.layout = ReadLayout(spec);
  }
  const Yaml* data = spec.IsMap() ? spec.Find("data") : nullptr;
  if (source.values) {
    if (data != nullptr) data->Fail("an input with 'values' or 'file' takes no 'data'");
    value.dtype = source.values->dtype();
    value.shape = source.values->shape();
  } else {
    if (parameter) {
      spec.Fail(Cat("'", use->port->name, "' of ", use->signature->op->name,
                    " needs 'values' or 'file'"));
    }
    value.dtype = ReadDType(spec).value_or(fallback);
    if (data != nullptr) source.data = ReadDistribution(*data, value.dtype);
    value.shape = ReadDrawnShape(spec, shape, value.dtype, source.data);
  }
  if (spec.IsMap()) ReadQuant(spec, value, c);
  CheckDynamic(spec, c.graph, value, source);
  spec.Blame([&] {
    CheckLayout(value);
    if (use) use->signature->CheckInput(*use->port, AsOpsSeeIt(value));
  });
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
    spec.AllowKeys({"shape", "dtype", "expected", "quant", "layout"}, "an output");
    value.layout = ReadLayout(spec);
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
  const Yaml* file = spec.Find("file");
  return file != nullptr ? std::optional(TypeInFile(*file)) : std::nullopt;
}

DType UsualType(const reference::Port& port) {
  return port.types.Has(DType::kFloat32) ? DType::kFloat32 : port.types.List().front();
}

void CheckLayout(const Value& value) {
  Require(value.layout == Layout::kAny || value.shape.size() >= 3, "'", value.name, "' has rank ",
          value.shape.size(), ", and a 'layout' needs 3 or more");
}

Value AsOpsSeeIt(const Value& value) {
  return {value.name, value.quant ? DType::kFloat32 : value.dtype, value.shape};
}

}  // namespace oprig
