// A lock on one slot of a device among the processes of this machine, which ends with its holder.
#pragma once

#include <memory>
#include <mutex>

#include "core/file_descriptor.h"
#include "harness/launch/device.h"

namespace oprig {

// Its host, or else its name and the cards that this process may see.
std::string LockNameOf(const Device& unit);

// Its files are in $OPRIG_LOCKS, or /tmp. Failures throw std::system_error.
class SlotLock {
 public:
  // Null if another process has it. Within this one, it is shared.
  static std::shared_ptr<SlotLock> TryTake(const std::string& name, size_t slot);
  // "process 1234", or empty if no other process has it.
  static std::string Holder(const std::string& name, size_t slot);

  // For devices of this process that are one board, so that they take turns.
  std::mutex in_use;

 private:
  FileDescriptor file_;
};

// Whether its file says that it is to be locked. One that can be recovered must never be so under
// another run.
bool IsScarce(const Device& device);

}  // namespace oprig
