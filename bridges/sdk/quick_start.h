// Serving without loading the runtime's libraries twice.
#pragma once

#include "bridges/sdk/bridge.h"

namespace oprig::sdk {

// As Serve, for a runtime whose libraries start no thread and open no device while they load. The
// worker is then a fork of the supervisor, unless the hello changes the environment.
int ServeQuickly(Bridge& bridge, char** argv);

}  // namespace oprig::sdk
