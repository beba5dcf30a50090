// A page that worker and supervisor share: what the worker is doing, and until when it may.
// Unlike a message, it costs no system call and wakes nobody.
#pragma once

#include <string_view>

#include "core/file_descriptor.h"

namespace oprig::sdk {

enum class Phase : uint8_t { kStart, kBuild, kRun, kRelease, kIdle };

class Watch {
 public:
  // Makes a page that is inherited across exec.
  Watch();
  // Maps an inherited one.
  explicit Watch(FileDescriptor fd);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  int fd() const { return fd_.get(); }

  void Enter(Phase phase, double timeout);
  void Rest();

  // "during run", for example.
  std::string_view When() const;
  bool Resting() const;
  bool Overdue() const;
  double timeout() const;

 private:
  struct Page;

  FileDescriptor fd_;
  Page* page_;
};

}  // namespace oprig::sdk
