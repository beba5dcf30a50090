// A request to stop, which also wakes whoever waits for a bridge.
#pragma once

#include <sys/eventfd.h>

#include <atomic>
#include <stop_token>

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

  // After a request: nothing is to be waited for. Safe in a signal handler.
  void Insist() {
    insisted_ = true;
    eventfd_write(insistence_.get(), 1);
  }
  bool insisted() const { return insisted_; }
  // Returns when `insisted`, or when `stop` is requested.
  void AwaitInsistence(const std::stop_token& stop) const {
    const std::stop_callback wake(stop, [&] { eventfd_write(insistence_.get(), 1); });
    eventfd_t count = 0;
    TEMP_FAILURE_RETRY(eventfd_read(insistence_.get(), &count));
  }

 private:
  std::atomic<bool> requested_ = false;
  FileDescriptor event_{CheckSystem(eventfd(0, EFD_CLOEXEC), "eventfd")};
  std::atomic<bool> insisted_ = false;
  FileDescriptor insistence_{CheckSystem(eventfd(0, EFD_CLOEXEC), "eventfd")};
};

}  // namespace oprig
