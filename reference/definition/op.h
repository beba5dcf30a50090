// The definition of an op: its signature, how to draw a use of it, and its formula.
#pragma once

#include <functional>
#include <vector>

#include "reference/definition/call.h"
#include "reference/definition/domain.h"
#include "reference/definition/draft.h"
#include "reference/definition/signature.h"

namespace oprig::reference {

struct Op {
  std::string_view name;
  // The opsets that gave it a new version, from the one in force at opset 11.
  std::vector<int> versions;
  std::vector<TypeRule> types;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  std::vector<Attr> attrs;

  std::function<void(Draft&)> draw;
  // The data for the input at a position. Parameters and the inputs before it have their values;
  // only ranks and types have been checked. If absent, Domain's defaults.
  std::function<Domain(Call&, size_t)> domain;
  // For an input that no Domain describes, such as indices that must differ: its data on every
  // probe, or nothing for the Domain's. It sees what `domain` sees, and uses no libm.
  std::function<std::optional<Tensor>(Call&, size_t, Random&)> data;
  // Checks the op's rules, and returns the node's outputs or more.
  std::function<Outputs(Call&)> formula;
  // For a variadic output: how many there are, if the parameters and attributes say; else 0.
  std::function<size_t(Call&)> output_count;
  Limits limits;
};

using Ops = std::vector<Op>;

// The types of most float ops: bfloat16 came with a later version.
inline std::vector<TypeRule> FloatTypes(int bfloat_since) {
  return {{"T", kIeeeFloats}, {"T", kBFloat, bfloat_since}};
}

}  // namespace oprig::reference
