// An engine that tells how long its runs take.
#pragma once

#include "bridges/sdk/adapter/engine.h"

namespace oprig::sdk {

class TimedEngine : public Engine {
 public:
  // Of the last run. They go to the fields of Io that have their names.
  double device_seconds = 0;
  double copy_seconds = 0;
};

}  // namespace oprig::sdk
