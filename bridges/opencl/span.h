// The time that queued commands take, by the device's own clock.
#pragma once

#include "bridges/opencl/api.h"

namespace oprig::opencl {

struct Span {
  // The events of the first and the last command. One command has no `last`, and none has neither.
  Owned<cl_event> first;
  Owned<cl_event> last;

  // Once they are finished. It is 0 if the driver does not tell.
  double Seconds() const;
};

// A command that does nothing, for the ends of a span whose own commands have no events.
Owned<cl_event> Marker(cl_command_queue queue);

}  // namespace oprig::opencl
