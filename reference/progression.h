// Range's sequence of numbers: its length, and how far a device's elements may be off.
#pragma once

#include "reference/definition/call.h"

namespace oprig::reference {

// From the inputs `start`, `limit` and `delta`.
Estimate Progression(Call& call);

}  // namespace oprig::reference
