// Running a device's `recover` command.
#pragma once

#include "harness/launch/device.h"
#include "harness/launch/interrupt.h"

namespace oprig {

// Returns why it failed, with the end of what it printed, or nothing if it succeeded.
std::string RunRecover(const Device& unit, const Interrupt& interrupt);

}  // namespace oprig
