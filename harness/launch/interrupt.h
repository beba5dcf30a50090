// A request to stop, which also wakes whoever waits for a bridge.
#pragma once

#include <sys/eventfd.h>

#include <atomic>

#include "core/file_descriptor.h"

namespace oprig {

class Interrupt {
 public:
  // Safe in a signal handler.
  void Request() {
    requested_ = true;
    eventfd_write(event_.get(), 1);
  }
  bool requested() const { return requested_; }
  // Readable once requested.
  int fd() const { return event_.get(); }

 private:
  std::atomic<bool> requested_ = false;
  FileDescriptor event_{CheckSystem(eventfd(0, EFD_CLOEXEC), "eventfd")};
};

}  // namespace oprig
