// One case on one worker, or on the reference alone.
#pragma once

#include "harness/run/prepared_case.h"
#include "harness/run/seat.h"

namespace oprig {

struct CaseRules {
  // Whether no other device needs the case, so that each trial is freed once it is done.
  bool last_use = true;
  // Whether a launch that fails is tried again in a fresh worker before it is believed.
  bool retry = true;
  // Whether only the status is wanted: it ends at the first failure, and seeks no cause.
  bool glance = false;
  // How often each trial runs on its build, and whether the first is timed.
  int repeat = 1;
  bool timed = false;
  // As in LaunchOptions.
  double patience = kInf;
};

// For a second look at a failure.
inline constexpr CaseRules kGlance = {.last_use = false, .retry = false, .glance = true};

// Launches each trial and judges it against the reference.
Result RunCase(PreparedCase& prepared, Seat& seat, const CaseRules& rules);

// Runs the reference, and judges stored outputs as those of a device that computes in the
// tensor's own type.
Result ValidateCase(PreparedCase& prepared);

}  // namespace oprig
