// The commands that only print: `list` and `devices`.
#pragma once

#include "harness/run/runner.h"

namespace oprig {

// The ids of the selected cases, one to a line.
ExitCode ListCases(const RunOptions& options);

// The reference's ops, with their versions.
ExitCode ListOps(bool as_json);

// Starts the devices that are named, or else each bridge and each device of the file, and says
// whether they can be used. With `names_only`, prints just the names of those that can.
ExitCode ListDevices(const RunOptions& options, bool names_only, const Interrupt& interrupt);

}  // namespace oprig
