// A tensor as a case file writes it: `shape`, `dtype`, `values`, `file` and `data`.
// All of these throw LocatedError.
#pragma once

#include "harness/cases/case.h"
#include "harness/yaml/yaml.h"

namespace oprig {

std::optional<DType> ReadDType(const Yaml& spec);
std::optional<Shape> ReadShape(const Yaml& spec);

// Without reading the elements.
DType TypeInFile(const Yaml& name);
// Whether any of these values is a word such as true.
bool HasBools(const Yaml& values);

// A number, or nested lists of them. A flat list takes `shape` if one is given.
Tensor ReadLiteral(const Yaml& values, DType dtype, const std::optional<Shape>& shape);

// The tensor that `spec` gives by `values` or by `file`, if it does. Literals without a `dtype`
// take `fallback`. A file is looked for beside the case file.
std::optional<Tensor> ReadGivenTensor(const Yaml& spec, DType fallback);

Distribution ReadDistribution(const Yaml& data, DType dtype);

float ReadFloat(const Yaml& value);

// A mapping that is a given tensor and nothing more. `owner` names it in errors.
Tensor ReadStatedTensor(const Yaml& spec, DType fallback, std::string_view owner);

}  // namespace oprig
