// The `quant` of a tensor in a case.
#pragma once

#include "harness/cases/case.h"
#include "harness/yaml/yaml.h"

namespace oprig {

// `spec` is the tensor's mapping, and `c` has the tensors before it.

// int32 for a bias, and with `same_as` the type of that tensor.
std::optional<DType> ImpliedType(const Yaml& spec, const Case& c);

// If `spec` has a `quant`, sets that of `value`, which has its type, and its rule in `c`.
void ReadQuant(const Yaml& spec, Value& value, Case& c);

}  // namespace oprig
