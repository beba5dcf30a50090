// The units and workers of one device, shared by the threads of a run.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>

#include "harness/launch/launcher.h"
#include "harness/launch/slot_lock.h"
#include "harness/report/report_head.h"
#include "harness/run/history.h"

namespace oprig {

// A board of a pool, or a device that is no pool.
struct Unit {
  Device device;
  // The pool's mutex guards it. Its name is the host's.
  UnitRecord record;
  // Those of the record, for reading without the mutex.
  std::atomic<int> recoveries = 0;
  // Whether it has passed its first health check.
  std::atomic<bool> admitted = false;
  // Held while it is checked or recovered.
  std::mutex tending;
};

struct Worker {
  Worker(Unit& owner, size_t number, const Device& device, const Interrupt* interrupt)
      : unit(owner), slot(number), launcher(device, interrupt) {}

  Unit& unit;
  size_t slot;
  Launcher launcher;
  History history;
  std::shared_ptr<SlotLock> lock;
  bool busy = false;
  // How many threads wait for this one and no other.
  int wanted = 0;
};

// Both may be called from any thread, and must not call the pool.
struct PoolEvents {
  // When a unit has first started, or is set aside.
  std::function<void(const DeviceRecord&, const UnitRecord& changed)> changed =
      [](const DeviceRecord&, const UnitRecord&) {};
  // For a person who is watching.
  std::function<void(const std::string&)> say = [](const std::string&) {};
};

class WorkerPool {
 public:
  // A unit that may have any number of workers gets `cores`.
  WorkerPool(Device device, int cores, const Interrupt& interrupt, PoolEvents events);

  // Waits for `only`, or else for any worker, and prefers the lane's own. It may not be running.
  // Null after an interrupt, or if no unit that would do is left.
  Worker* Acquire(int lane, Worker* only = nullptr);
  void Release(Worker& worker);
  // One that no other process has, of another unit that is not set aside. It is not acquired.
  Worker* OnAnotherUnit(const Unit& unit);
  // Null if there is no such host.
  Worker* OnUnit(const std::string& host);

  void NoteStart(Worker& worker);
  void NoteRecovery(Unit& unit);
  void SetAside(Unit& unit, const std::string& why);
  UnitRecord StateOf(const Unit& unit);

  // What the device last declared for graphs like this: a guess that saves evaluating twice.
  Numerics LikelyNumerics(const Graph& graph);
  void NoteNumerics(const Graph& graph, const Numerics& numerics);

  // Ends the workers, and keeps the locks. None may be in use.
  void Rest();

  // Whether it is hardware or has a number of slots. Those are locked, and should not stand idle.
  bool scarce() const { return scarce_; }
  size_t slots() const { return limit_; }
  DeviceRecord record();
  const Device& device() const { return device_; }
  const Interrupt& interrupt() const { return interrupt_; }
  const PoolEvents& events() const { return events_; }

 private:
  bool Claim(Worker& worker) const;
  Worker* Choose(int lane, Worker* only);
  void Tell(const Unit& unit);

  const Device device_;
  const Interrupt& interrupt_;
  const PoolEvents events_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Unit> units_;
  // The first slot of each unit, then the second of each, and so on.
  std::deque<Worker> workers_;
  // Until the first worker has said what the device is, it may be hardware that takes only one.
  std::atomic<size_t> limit_;
  std::atomic<bool> scarce_;
  bool told_of_wait_ = false;
  DeviceRecord record_;
  std::map<std::pair<std::string, DType>, Numerics> last_numerics_;
};

}  // namespace oprig
