// Parameter inputs that hold one number. Exporters write them with the shape [] or [1].
#pragma once

#include "reference/definition/call.h"

namespace oprig::reference {

inline Port ScalarPort(std::string_view name, std::string_view type) {
  return Port(name, type).MaxRank(1).Parameter();
}

template <typename T>
T OnlyValue(const std::vector<T>& values, std::string_view name) {
  Require(values.size() == 1, "'", name, "' needs one value, but has ", values.size());
  return values.front();
}

inline double FloatScalar(Call& call, std::string_view name) {
  return OnlyValue(call.FloatList(name), name);
}

inline int64_t IntScalar(Call& call, std::string_view name, int64_t least = INT64_MIN) {
  const int64_t value = OnlyValue(call.IntList(name), name);
  Require(value >= least, "'", name, "' is ", value, ", but must be at least ", least);
  return value;
}

}  // namespace oprig::reference
