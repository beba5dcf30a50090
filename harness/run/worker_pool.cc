#include "harness/run/worker_pool.h"

#include <algorithm>

namespace oprig {
namespace {

std::pair<std::string, DType> KindOf(const Graph& graph) {
  return {graph.nodes.empty() ? "" : graph.nodes.front().op, MainType(graph)};
}

}  // namespace

WorkerPool::WorkerPool(Device device, int lanes, const Interrupt& interrupt,
                       std::function<void(const DeviceRecord&)> on_change)
    : device_(std::move(device)),
      interrupt_(interrupt),
      on_change_(std::move(on_change)),
      slots_(lanes),
      limit_(std::clamp(device_.jobs, 1, lanes)),
      record_{device_.name} {}

WorkerPool::Slot* WorkerPool::FreeSlot(int lane) {
  for (size_t i = 0; i < limit_; ++i) {
    if (Slot& slot = slots_[(lane + i) % limit_]; !slot.busy) return &slot;
  }
  return nullptr;
}

WorkerPool::Lease WorkerPool::Acquire(int lane) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !record_.unavailable.empty() || FreeSlot(lane) != nullptr; });
  if (!record_.unavailable.empty()) return {nullptr, {Status::kUnavailable, record_.unavailable}};
  Slot& slot = *FreeSlot(lane);
  slot.busy = true;
  if (slot.launcher == nullptr) slot.launcher = std::make_unique<Launcher>(device_, &interrupt_);
  const bool worked_before = record_.facts.has_value();
  lock.unlock();

  Lease lease{{slot.launcher.get(), [this, &slot](Launcher* launcher) {
                 launcher->Forget();
                 const std::lock_guard guard(mutex_);
                 slot.busy = false;
                 changed_.notify_all();
               }}};
  Launch start = lease.launcher->Start();
  if (start.status == Status::kUnavailable && worked_before) start = lease.launcher->Start();
  if (!worked_before || start.status != Status::kPass) NoteStart(*lease.launcher, start);
  if (start.status == Status::kPass) return lease;
  return {nullptr, std::move(start)};
}

void WorkerPool::NoteStart(const Launcher& launcher, const Launch& start) {
  const std::lock_guard lock(mutex_);
  if (start.status == Status::kUnavailable && record_.unavailable.empty()) {
    record_.unavailable = start.reason + (start.log.empty() ? "" : "\n" + start.log);
  } else if (start.status == Status::kPass && !record_.facts) {
    record_.facts = launcher.facts();
    if (device_.jobs == 0 && record_.facts.value().evidence != Evidence::kHardware)
      limit_ = slots_.size();
  } else {
    return;
  }
  on_change_(record_);
  changed_.notify_all();
}

Numerics WorkerPool::LikelyNumerics(const Graph& graph) {
  const std::lock_guard lock(mutex_);
  const auto found = last_numerics_.find(KindOf(graph));
  return found != last_numerics_.end() ? found->second : Numerics{};
}

void WorkerPool::NoteNumerics(const Graph& graph, const Numerics& numerics) {
  const std::lock_guard lock(mutex_);
  last_numerics_.insert_or_assign(KindOf(graph), numerics);
  if (std::ranges::count(record_.numerics, numerics) == 0) record_.numerics.push_back(numerics);
}

DeviceRecord WorkerPool::record() {
  const std::lock_guard lock(mutex_);
  return record_;
}

}  // namespace oprig
