// What the ops that work element by element have in common.
#pragma once

#include "reference/definition/op.h"
#include "reference/integers.h"

namespace oprig::reference {

// An op with one input, and an output of the same shape and type.
struct Unary {
  using Formula = std::function<Bounded(const Call&, const Bounded&)>;

  std::string_view name;
  std::vector<int> versions;
  Formula floats;
  std::vector<Attr> attrs;
  Domain domain;
  // Whether the ports are called input and output, and not X and Y.
  bool long_names = false;
  // If empty, all four.
  std::vector<TypeRule> float_types;
  TypeRule integer_types = {"T"};
  Whole (*integers)(const Call&, Whole) = nullptr;
  Limits limits;
};

Ops DefineUnary(const std::vector<Unary>& table);

// The formula of an op without attributes.
Unary::Formula Plain(Bounded (*function)(const Bounded&));

// Draws inputs that broadcast against one another.
std::function<void(Draft&)> DrawOperands(std::vector<std::string_view> ports);

}  // namespace oprig::reference
