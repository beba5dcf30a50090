// From a case that fails to a small one that fails in the same way, and what that needs.
#pragma once

#include <functional>

#include "harness/hunt/shrink/search.h"

namespace oprig::hunt {

struct Shrunk {
  Failure failure;
  Traits needs;
  // Whether it passes with plain data, though no trait says why.
  bool needs_values = false;
  // False if the time ran out, so that it may not need all of these.
  bool finished = false;
  // How many cases were put to the device.
  int asked = 0;

  // "needs ceil_mode = 1 and uneven pads".
  std::string NeedsText() const;
};

// Runs the case again, as often as it takes, and sets `runs`. False if it never fails again.
bool Reproduces(const Station& station, Failure& failure, const TimeLimit& deadline);

// `is_old` is given only by a hunt. It is asked once the case has lost the nodes and the
// quantisation that it can, and may end the search there, which leaves it not `finished`.
Shrunk Shrink(const Station& station, Failure failure, const TimeLimit& deadline,
              const std::function<bool(const Failure&)>& is_old = nullptr);

}  // namespace oprig::hunt
