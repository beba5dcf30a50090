// The process that the launcher starts. It runs the worker, ends it on a time-out or when the
// launcher goes away, and reports how it died. Signals and process groups do not cross ssh, so
// this has to happen on the device's side.
#pragma once

#include <optional>
#include <string>

#include "core/file_descriptor.h"

namespace oprig::sdk {

// What the supervisor leaves for the worker.
struct Handover {
  std::string hello;
  FileDescriptor requests;
  FileDescriptor replies;
  FileDescriptor watch;
};

// Nothing, unless this process is a worker.
std::optional<Handover> TakeHandover();

// Starts this program again as the worker, and returns nothing once that has ended. Where it cannot
// be started again, or with `may_fork` need not be, the worker is a fork, in which this returns its
// handover.
std::optional<Handover> Supervise(char** argv, bool may_fork);

}  // namespace oprig::sdk
