// A case that is open in such a way that the reference cannot get to its end.
#pragma once

#include "core/error.h"

namespace oprig::reference {

// Not even the outputs' types are known, so no device can be asked. The message says why.
class Unsettled : public Unsupported {
 public:
  using Unsupported::Unsupported;
};

}  // namespace oprig::reference
