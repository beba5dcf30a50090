// What the ops that scale by a mean and a variance have in common.
#pragma once

#include "reference/bounded/standardising.h"
#include "reference/definition/op.h"

namespace oprig::reference {

// The input at a position, a vector with an element for each channel, shaped to broadcast against
// `x`.
Estimate PerChannel(const Call& call, size_t input, const Estimate& x);

inline Port Vector(std::string_view name, std::string_view type) {
  return Port(name, type).Rank(1);
}

// The domain of data in rows of `length` (input 0), of its scale (1) and of its bias.
Domain RowsFrom(size_t input, int64_t length);

void DrawEpsilon(Draft& draft);
// The first port gets `shape`, and the others are vectors of `length`.
void DrawPerChannel(Draft& draft, const Shape& shape, int64_t length,
                    std::initializer_list<const char*> ports);

}  // namespace oprig::reference
