// Einsum's equation, read against the shapes of its operands.
#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "core/shape.h"

namespace oprig::reference {

// Each axis has a label: its letter's code, or from 0 up for those that an ellipsis stands for.
struct Equation {
  std::vector<Ints> terms;
  Ints output;
  // By label, after broadcasting.
  std::map<int64_t, int64_t> lengths;

  Shape ShapeOf(const Ints& labels) const;
  // How many products add up to each output.
  double TermCount() const;
};

// Throws InvalidInput. Capitals are labels too, and sort before the small letters.
Equation ReadEquation(std::string_view text, std::span<const Shape> shapes);

}  // namespace oprig::reference
