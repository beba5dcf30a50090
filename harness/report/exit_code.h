// How the program ends.
#pragma once

#include <cstdint>

namespace oprig {

// The first that applies.
enum class ExitCode : uint8_t { kInputFault = 2, kDeviceFault = 1, kLabFault = 3, kOk = 0 };

}  // namespace oprig
