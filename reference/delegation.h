// Lets an op that is defined by another use that one's formula and draws.
#pragma once

#include "reference/definition/op.h"

namespace oprig::reference {

// The first output of the latest version of `op` on `inputs`, which must have types and ranks that
// it takes. It gets the attributes of `call`, which gets back what is resolved and what is open.
Estimate Delegated(Call& call, std::string_view op, const std::vector<Estimate>& inputs,
                   const Numerics& numerics);

// Draws a use of `op`, sets its attributes in `draft`, and returns the shapes of its inputs.
std::vector<Shape> DrawLike(Draft& draft, std::string_view op);

}  // namespace oprig::reference
