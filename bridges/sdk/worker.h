// The process that holds the runtime: it answers requests until its input ends.
#pragma once

#include "bridges/sdk/bridge.h"
#include "bridges/sdk/supervisor.h"

namespace oprig::sdk {

// Returns the exit code.
int Work(Bridge& bridge, Handover& handover);

}  // namespace oprig::sdk
