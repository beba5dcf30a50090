#include "harness/cases/tensor_spec.h"

#include "core/elements.h"
#include "harness/cases/tensor_file.h"

namespace oprig {
namespace {

bool IsTruthWord(const Yaml& value) { return value.TryBool() && !value.TryNumber(); }

void WriteLiteral(const Yaml& value, int64_t index, Tensor& tensor) {
  const DType dtype = tensor.dtype();
  if (IsFloat(dtype)) {
    const double number = IsTruthWord(value) ? static_cast<double>(value.Bool()) : value.Number();
    if (std::isinf(FormatOf(dtype).Round(number)) && !std::isinf(number)) {
      value.Fail(Cat(value.Text(), " does not fit ", dtype, " (write .inf if that is meant)"));
    }
    return WriteElements({&number, 1}, index, tensor);
  }
  const std::optional<WideInt> whole = IsTruthWord(value) ? value.Bool() : value.TryInteger();
  if (!whole || *whole < Lowest(dtype) || *whole > Highest(dtype)) {
    value.Fail(Cat("'", value.Text(), "' is not a value of ", dtype,
                   " (change it, or the 'dtype'; from 2^53 on, write an integer in full)"));
  }
  WriteElements({&*whole, 1}, index, tensor);
}

void WriteNested(const Yaml& values, size_t axis, int64_t& next, Tensor& tensor) {
  const Shape& shape = tensor.shape();
  if (axis == shape.size()) return WriteLiteral(values, next++, tensor);
  if (std::ssize(values.Items()) != shape[axis]) {
    values.Fail(
        Cat("this row has ", values.Items().size(), " values, but the first has ", shape[axis]));
  }
  for (const Yaml& item : values.Items()) WriteNested(item, axis + 1, next, tensor);
}

Weight OpenFile(const Yaml& name) {
  return name.Blame([&] {
    const std::filesystem::path path = name.where().file->parent_path() / name.Text();
    std::error_code absent;
    Require(name.Text().find('\\') == std::string::npos || std::filesystem::exists(path, absent),
            "there is no file ", path.native(), " (write paths with /)");
    return OpenTensorFile(path);
  });
}

double FiniteNumber(const Yaml& parameters, std::string_view key, double fallback) {
  const Yaml* value = parameters.IsNull() ? nullptr : parameters.Find(key);
  if (value == nullptr) return fallback;
  if (!std::isfinite(value->Number())) value->Fail(Cat("'", key, "' must be finite"));
  return value->Number();
}

Distribution ReadUniform(const Yaml& parameters) {
  if (parameters.IsList() && parameters.Items().size() == 2) {
    return {Distribution::Kind::kUniform, parameters.Items()[0].Number(),
            parameters.Items()[1].Number()};
  }
  if (!parameters.IsNull()) parameters.AllowKeys({"low", "high"}, "'uniform'");
  return {Distribution::Kind::kUniform, FiniteNumber(parameters, "low", -1),
          FiniteNumber(parameters, "high", 1)};
}

}  // namespace

std::optional<DType> ReadDType(const Yaml& spec) {
  const Yaml* name = spec.Find("dtype");
  if (name == nullptr) return std::nullopt;
  return name->Type();
}

DType TypeInFile(const Yaml& name) { return OpenFile(name).dtype; }

bool HasBools(const Yaml& values) {
  return values.IsList() ? std::ranges::any_of(values.Items(), HasBools) : IsTruthWord(values);
}

std::optional<Shape> ReadShape(const Yaml& spec) {
  const Yaml* dims = spec.Find("shape");
  if (dims == nullptr) return std::nullopt;
  Shape shape = dims->IntList();
  dims->Blame([&] { return ElementCount(shape); });
  return shape;
}

Tensor ReadLiteral(const Yaml& values, DType dtype, const std::optional<Shape>& shape) {
  Shape written;
  for (const Yaml* level = &values; level != nullptr && level->IsList();) {
    written.push_back(std::ssize(level->Items()));
    level = level->Items().empty() ? nullptr : level->Items().data();
  }
  Tensor tensor = values.Blame([&] { return Tensor(dtype, written); });
  int64_t next = 0;
  WriteNested(values, 0, next, tensor);
  if (!shape) return tensor;
  if (written.size() > 1 ? written != *shape : tensor.size() != ElementCount(*shape)) {
    values.Fail(Cat("these values make ", ToString(written), ", which does not fill the shape ",
                    ToString(*shape), " (give ", ElementCount(*shape),
                    " values, or drop 'shape')"));
  }
  return tensor.Reshaped(*shape);
}

float ReadFloat(const Yaml& value) {
  return *ReadLiteral(value, DType::kFloat32, Shape{}).data<float>();
}

Tensor ReadStatedTensor(const Yaml& spec, DType fallback, std::string_view owner) {
  spec.AllowKeys({"shape", "dtype", "values", "file"}, owner);
  const std::optional<Tensor> tensor = ReadGivenTensor(spec, fallback);
  if (!tensor) spec.Fail(Cat(owner, " needs 'values' or 'file'"));
  return *tensor;
}

std::optional<Tensor> ReadGivenTensor(const Yaml& spec, DType fallback) {
  const Yaml* values = spec.Find("values");
  const Yaml* file = spec.Find("file");
  if (values != nullptr && file != nullptr) file->Fail("give either 'values' or 'file', not both");
  const std::optional<DType> dtype = ReadDType(spec);
  const std::optional<Shape> shape = ReadShape(spec);
  if (values != nullptr && !dtype && IsFloat(fallback) && HasBools(*values))
    values->Fail(Cat("true and false could be bool or ", fallback, " here (give the 'dtype')"));
  if (values != nullptr) return ReadLiteral(*values, dtype.value_or(fallback), shape);
  if (file == nullptr) return std::nullopt;
  Tensor tensor = file->Blame(OpenFile(*file).load);
  if (dtype.value_or(tensor.dtype()) != tensor.dtype() ||
      shape.value_or(tensor.shape()) != tensor.shape()) {
    file->Fail(
        Cat(file->Text(), " holds ", Describe(tensor.dtype(), tensor.shape()),
            ", which is not what the case says (drop 'shape' and 'dtype' to take the file's)"));
  }
  return tensor;
}

Distribution ReadDistribution(const Yaml& data, DType dtype) {
  // `data: normal` is `data: {normal: }`.
  const Yaml choice = data.IsScalar()
                          ? Yaml(data.where(), std::vector<Yaml::Entry>{{data, Yaml(data.where())}})
                          : data;
  choice.AllowKeys({"uniform", "normal", "constant", "every"}, "'data'");
  if (choice.Entries().size() != 1)
    data.Fail("'data' takes one of uniform, normal, constant and every");
  const auto& [kind, parameters] = choice.Entries().front();
  if (kind.Text() == "every") {
    if (!parameters.IsNull()) parameters.Fail("write 'data: every'");
    if (BitSize(dtype) > 32) data.Fail(Cat(dtype, " has too many values to try every one"));
    return {Distribution::Kind::kEvery};
  }
  if (kind.Text() == "normal") {
    if (!parameters.IsNull()) parameters.AllowKeys({"mean", "std"}, "'normal'");
    const Distribution normal{Distribution::Kind::kNormal, FiniteNumber(parameters, "mean", 0),
                              FiniteNumber(parameters, "std", 1)};
    if (normal.second < 0) parameters.Fail("'std' cannot be negative");
    return normal;
  }
  if (kind.Text() == "constant" && IsFloat(dtype)) {
    const double value = ToDoubles(ReadLiteral(parameters, dtype, Shape{})).front();
    return {Distribution::Kind::kUniform, value, value};
  }
  const Distribution uniform =
      kind.Text() == "uniform"
          ? ReadUniform(parameters)
          : Distribution{Distribution::Kind::kUniform, parameters.Number(), parameters.Number()};
  if (!(uniform.first <= uniform.second)) parameters.Fail("the range must go from low to high");
  const double lowest =
      IsFloat(dtype) ? -FormatOf(dtype).max : std::max(-0x1p53, static_cast<double>(Lowest(dtype)));
  const double highest =
      IsFloat(dtype) ? FormatOf(dtype).max : std::min(0x1p53, static_cast<double>(Highest(dtype)));
  if (uniform.first < lowest || uniform.second > highest) {
    parameters.Fail(Cat("for ", dtype, ", 'data' must stay from ", NumberText(lowest, dtype),
                        " to ", NumberText(highest, dtype)));
  }
  if (!IsFloat(dtype) && std::ceil(uniform.first) > uniform.second)
    parameters.Fail("there is no whole number in this range");
  return uniform;
}

}  // namespace oprig
