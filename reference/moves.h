// Moves that no strided view expresses, and what the ops that only move elements have in common.
#pragma once

#include "reference/definition/op.h"
#include "reference/estimate.h"

namespace oprig::reference {

// Every type, with bfloat16 from a later version.
inline std::vector<TypeRule> AllTypes(int bfloat_since, std::string_view variable = "T") {
  return {{variable, kIeeeFloats | kIntegers | kBoolType}, {variable, kBFloat, bfloat_since}};
}

// `rules` and the types of 8 bits and fewer. After the four float8 kinds, each came to all such ops
// in one opset.
inline std::vector<TypeRule> WithSmallTypes(std::vector<TypeRule> rules, int float8_since) {
  const std::string_view variable = rules.front().variable;
  rules.insert(rules.end(), {{variable, kFloat8s, float8_since},
                             {variable, kInt4s, 21},
                             {variable, kFloat4, 23},
                             {variable, kE8M0, 24},
                             {variable, kInt2s, 25}});
  return rules;
}

inline std::vector<TypeRule> AllAndSmallTypes(int bfloat_since, int float8_since,
                                              std::string_view variable = "T") {
  return WithSmallTypes(AllTypes(bfloat_since, variable), float8_since);
}

// Every type for ops that never got bfloat16.
inline constexpr TypeSet kClassicTypes = kIeeeFloats | kIntegers | kBoolType;

// Nothing is added up, so integers take their type's whole range. The exact probe goes as far as
// int8 does, so that a misplaced element seldom equals the right one.
inline constexpr Domain kMovedData = {.factors = 0, .exact_max = 127, .exact_partner = 0};
inline Domain MovedDomain(Call&, size_t) { return kMovedData; }

// The scalar 0. It is open in float8_e8m0fnu, which has none.
Estimate Zero(const Arithmetic& arithmetic, DType dtype);

// An int64 vector.
Estimate IndexList(const Ints& values);

// The parts have one type, and one shape apart from `axis`.
Estimate Concatenated(std::span<const Estimate> parts, int64_t axis);

// Position i along `axis` of the result is position `cells[i]` of `x`, which must exist.
Estimate Taken(const Estimate& x, int64_t axis, const Ints& cells);

// `x` with position `cells[i]` of its first axis, which must exist, replaced by position i of
// `updates`. The other axes agree.
Estimate Replaced(const Estimate& x, const Estimate& updates, const Ints& cells);

// `x` with one more position at the end of `axis`, filled with the single element of `fill`.
Estimate Extended(const Estimate& x, int64_t axis, const Estimate& fill);

// `chosen` where the bool tensor `condition` holds, else `otherwise`. All have one shape.
Estimate Selected(const Tensor& condition, const Estimate& chosen, const Estimate& otherwise);

// The value of `a`, with a range that takes in that of `b`: for a second permitted answer. Where
// they differ and either is not finite, the element is open for `reason`, a literal.
Estimate Admitting(const Arithmetic& arithmetic, const Estimate& a, const Estimate& b,
                   std::string_view reason);

// `x`, open at these positions along `axis` for `reason`, a literal.
Estimate Opened(const Arithmetic& arithmetic, const Estimate& x, int64_t axis, const Ints& cells,
                std::string_view reason);

// `x` after the device's load and store. Evaluate sees to that for a result that is exact, so this
// is for moved elements of one that is not.
Estimate Passed(const Arithmetic& arithmetic, const Estimate& x);

// The axes in an order that changes `from` into `to` one axis at a time, and shrinks before it
// grows, so that no step is larger than both. Neither shape is empty.
Ints ShrinkingFirst(const Shape& from, const Shape& to);

}  // namespace oprig::reference
