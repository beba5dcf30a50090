// A fault with its small case, as it was last seen on the device.
#pragma once

#include "harness/hunt/shrink/shrink.h"

namespace oprig::hunt {

struct Finding {
  // In its case file.
  std::string name;
  Shrunk shrunk;
  // Of the case as it reads from that file.
  Result result;
  bool known = false;
};

}  // namespace oprig::hunt
