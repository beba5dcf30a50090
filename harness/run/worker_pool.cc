#include "harness/run/worker_pool.h"

#include <algorithm>

namespace oprig {
namespace {

std::pair<std::string, DType> KindOf(const Graph& graph) {
  return {graph.nodes.empty() ? "" : graph.nodes.front().op, MainType(graph)};
}

// Another run may be waiting for this lock, and holding the one that this run needs now.
void GiveUp(Worker& worker) {
  worker.launcher.Stop();
  worker.lock = nullptr;
}

}  // namespace

WorkerPool::WorkerPool(Device device, int cores, const Interrupt& interrupt, PoolEvents events)
    : device_(std::move(device)),
      interrupt_(interrupt),
      events_(std::move(events)),
      scarce_(IsScarce(device_)),
      record_{{device_.name}} {
  for (Device& one : UnitsOf(device_)) {
    Unit& unit = units_.emplace_back();
    unit.record.name = one.hosts.empty() ? "" : one.hosts[0];
    unit.device = std::move(one);
    if (!unit.record.name.empty()) record_.units.push_back(unit.record);
  }
  const size_t slots = scarce_ ? std::max(device_.jobs, 1) : cores;
  for (size_t slot = 0; slot < slots; ++slot) {
    for (Unit& unit : units_) workers_.emplace_back(unit, slot, unit.device, &interrupt_);
  }
  limit_ = scarce_ ? workers_.size() : 1;
}

bool WorkerPool::Claim(Worker& worker) const {
  if (worker.lock != nullptr || device_.lock == "" || (!scarce_ && record_.facts)) return true;
  const std::string name = LockNameOf(worker.unit.device);
  // It has not said what it is. If another process has locked it, it is hardware.
  if (!scarce_) return SlotLock::Holder(name, worker.slot).empty();
  worker.lock = SlotLock::TryTake(name, worker.slot);
  if (worker.lock == nullptr) worker.launcher.Stop();
  return worker.lock != nullptr;
}

Worker* WorkerPool::Choose(int lane, Worker* only) {
  if (only != nullptr) return !only->busy && Claim(*only) ? only : nullptr;
  for (size_t i = 0; i < limit_; ++i) {
    Worker& worker = workers_[(lane + i) % limit_];
    const bool free = !worker.busy && worker.wanted == 0 && worker.unit.record.unavailable.empty();
    if (free && Claim(worker)) return &worker;
  }
  return nullptr;
}

Worker* WorkerPool::Acquire(int lane, Worker* only) {
  // Neither an interrupt nor another process wakes this.
  constexpr std::chrono::milliseconds kPause(50);
  std::unique_lock lock(mutex_);
  const std::string& gone = only != nullptr ? only->unit.record.unavailable : record_.unavailable;
  Worker* worker = nullptr;
  while (gone.empty() && !interrupt_.requested() && (worker = Choose(lane, only)) == nullptr) {
    if (std::ranges::none_of(workers_, &Worker::busy) && !told_of_wait_) {
      const std::string holder = SlotLock::Holder(LockNameOf(units_[0].device), 0);
      told_of_wait_ = !holder.empty();
      if (told_of_wait_)
        events_.say(Cat(device_.name, " is in use by ", holder, "; waiting for it"));
    }
    if (only != nullptr) ++only->wanted;
    changed_.wait_for(lock, kPause);
    if (only != nullptr && --only->wanted == 0) changed_.notify_all();
  }
  if (worker == nullptr) return nullptr;
  worker->busy = true;
  lock.unlock();
  if (worker->lock != nullptr) worker->lock->in_use.lock();
  return worker;
}

void WorkerPool::Release(Worker& worker) {
  worker.launcher.Forget();
  if (worker.lock != nullptr) worker.lock->in_use.unlock();
  const std::lock_guard lock(mutex_);
  worker.busy = false;
  if (!worker.unit.record.unavailable.empty()) GiveUp(worker);
  changed_.notify_all();
}

Worker* WorkerPool::OnAnotherUnit(const Unit& unit) {
  const std::lock_guard lock(mutex_);
  // Each unit asks the next, so that no one has all the retries.
  const auto own =
      std::ranges::find_if(workers_, [&](const Worker& w) { return &w.unit == &unit; });
  for (size_t i = 1; i < limit_; ++i) {
    Worker& worker = workers_[(own - workers_.begin() + i) % limit_];
    if (&worker.unit != &unit && worker.unit.record.unavailable.empty() && Claim(worker))
      return &worker;
  }
  return nullptr;
}

Worker* WorkerPool::OnUnit(const std::string& host) {
  const auto found = std::ranges::find(
      workers_, host, [](const Worker& w) -> const std::string& { return w.unit.record.name; });
  return host.empty() || found == workers_.end() ? nullptr : &*found;
}

void WorkerPool::NoteStart(Worker& worker) {
  const std::lock_guard lock(mutex_);
  if (worker.unit.record.facts) return;
  const DeviceFacts& facts = worker.unit.record.facts.emplace(worker.launcher.facts().value());
  if (!record_.facts) record_.facts = facts;
  if (!scarce_) {
    scarce_ = facts.evidence == Evidence::kHardware;
    limit_ = scarce_ ? 1 : workers_.size();
  }
  Tell(worker.unit);
}

void WorkerPool::NoteRecovery(Unit& unit) {
  const std::lock_guard lock(mutex_);
  unit.record.recoveries = ++unit.recoveries;
  ++record_.recoveries;
}

void WorkerPool::SetAside(Unit& unit, const std::string& why) {
  const std::lock_guard lock(mutex_);
  unit.record.unavailable = why;
  for (Worker& worker : workers_) {
    if (&worker.unit == &unit && !worker.busy) GiveUp(worker);
  }
  if (std::ranges::none_of(units_, [](const Unit& u) { return u.record.unavailable.empty(); }))
    record_.unavailable = units_.size() == 1 ? why : "no unit is left; the last: " + why;
  Tell(unit);
}

void WorkerPool::Tell(const Unit& unit) {
  for (size_t i = 0; i < record_.units.size(); ++i) record_.units[i] = units_[i].record;
  UnitRecord changed = unit.record;
  changed.name = unit.device.name;
  events_.changed(record_, changed);
  changed_.notify_all();
}

UnitRecord WorkerPool::StateOf(const Unit& unit) {
  const std::lock_guard lock(mutex_);
  return unit.record;
}

void WorkerPool::Rest() {
  for (Worker& worker : workers_) worker.launcher.Stop();
}

Numerics WorkerPool::LikelyNumerics(const Graph& graph) {
  const std::lock_guard lock(mutex_);
  const auto found = last_numerics_.find(KindOf(graph));
  return found != last_numerics_.end() ? found->second : Numerics{};
}

void WorkerPool::NoteNumerics(const Graph& graph, const Numerics& numerics) {
  const std::lock_guard lock(mutex_);
  last_numerics_.insert_or_assign(KindOf(graph), numerics);
  record_.NoteNumerics(numerics);
}

DeviceRecord WorkerPool::record() {
  const std::lock_guard lock(mutex_);
  for (size_t i = 0; i < record_.units.size(); ++i) record_.units[i] = units_[i].record;
  return record_;
}

}  // namespace oprig
