#include "harness/launch/slot_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <filesystem>

#include "core/text.h"

namespace oprig {
namespace {

// POSIX locks are not inherited, tell who has them, and work over NFS. But closing any descriptor
// of the file ends them, so one that this process holds is never opened again.
struct Held {
  std::mutex mutex;
  std::map<std::string, std::weak_ptr<SlotLock>> locks;
};

Held& TheHeld() {
  static auto* const held = new Held;
  return *held;
}

std::string PathOf(const std::string& name, size_t slot) {
  const char* folder = std::getenv("OPRIG_LOCKS");
  std::string plain = name.substr(0, 40);
  std::ranges::replace_if(
      plain, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return fmt::format("{}/oprig-{}-{:08x}-{}.lock",
                     folder != nullptr && *folder != 0 ? folder : "/tmp", plain,
                     XXH32(name.data(), name.size(), 0), slot);
}

// In a shared folder, Linux refuses O_CREAT on another user's file.
FileDescriptor OpenLock(const std::string& path, bool create) {
  constexpr int kFlags = O_RDWR | O_CLOEXEC | O_NOFOLLOW;
  constexpr mode_t kAnyone = 0666;
  FileDescriptor file(create ? open(path.c_str(), kFlags | O_CREAT | O_EXCL, kAnyone) : -1);
  if (file.get() < 0) return FileDescriptor(open(path.c_str(), kFlags));
  fchmod(file.get(), kAnyone);
  return file;
}

}  // namespace

bool IsScarce(const Device& device) {
  return device.jobs > 0 || !device.hosts.empty() || !device.lock.value_or("").empty() ||
         !device.recover.empty() || device.evidence == Evidence::kHardware;
}

std::string LockNameOf(const Device& unit) {
  if (!unit.hosts.empty()) return unit.lock ? *unit.lock + "@" + unit.hosts[0] : unit.hosts[0];
  if (unit.lock) return *unit.lock;
  // Slurm gives each job its own card in this way.
  std::string name = unit.name;
  for (const char* variable : {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "ZE_AFFINITY_MASK",
                               "ASCEND_RT_VISIBLE_DEVICES", "MLU_VISIBLE_DEVICES"}) {
    if (const char* cards = std::getenv(variable)) name += Cat("@", cards);
  }
  return name;
}

std::shared_ptr<SlotLock> SlotLock::TryTake(const std::string& name, size_t slot) {
  const std::string path = PathOf(name, slot);
  const std::lock_guard guard(TheHeld().mutex);
  std::weak_ptr<SlotLock>& held = TheHeld().locks[path];
  if (std::shared_ptr<SlotLock> shared = held.lock()) return shared;
  auto lock = std::make_shared<SlotLock>();
  lock->file_ = OpenLock(path, true);
  const std::string complaint = "cannot lock " + path + " (OPRIG_LOCKS names the folder)";
  CheckSystem(lock->file_.get(), complaint);
  struct flock whole = {.l_type = F_WRLCK};
  const int outcome = fcntl(lock->file_.get(), F_SETLK, &whole);
  if (outcome != 0 && (errno == EAGAIN || errno == EACCES)) return nullptr;
  CheckSystem(outcome, complaint);
  held = lock;
  return lock;
}

std::string SlotLock::Holder(const std::string& name, size_t slot) {
  const std::string path = PathOf(name, slot);
  const std::lock_guard guard(TheHeld().mutex);
  if (!TheHeld().locks[path].expired()) return "";
  const FileDescriptor file = OpenLock(path, false);
  struct flock whole = {.l_type = F_WRLCK};
  if (fcntl(file.get(), F_GETLK, &whole) != 0 || whole.l_type == F_UNLCK) return "";
  return Cat("process ", whole.l_pid);
}

}  // namespace oprig
