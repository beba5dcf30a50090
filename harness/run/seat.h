// One case's hold on a worker, which it may leave to others for a while and then take again.
#pragma once

#include "harness/judge/judge.h"
#include "harness/run/worker_pool.h"

namespace oprig {

class Seat {
 public:
  // Starts a worker if need be, and says whether it is fit for cases. If not, its unit has been set
  // aside, or the run is interrupted.
  using Admit = std::function<bool(Worker&)>;

  // For `only`, or else any worker. `entry` may be null.
  Seat(WorkerPool& pool, Admit admit, std::shared_ptr<const CaseEntry> entry, int lane = 0,
       Worker* only = nullptr)
      : pool_(pool),
        admit_(std::move(admit)),
        entry_(std::move(entry)),
        lane_(lane),
        worker_(only) {}
  // For a worker that the caller holds.
  Seat(WorkerPool& pool, Worker& held) : pool_(pool), worker_(&held), holding_(true) {}
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;
  ~Seat() { Leave(); }

  // Waits for the worker, which is the same each time. Null if there is none; see `failure`.
  Launcher* Take();
  // Holds the worker as it is, running or not. Null if its unit is set aside, or on an interrupt.
  Worker* Hold();
  void Leave();
  // Takes the worker, and makes it a fresh one.
  Launcher* TakeFresh();

  Verdict failure() const;
  WorkerPool& pool() const { return pool_; }
  // Null until one has been taken.
  Worker* worker() const { return taken_ || !admit_ ? worker_ : nullptr; }
  // As they were when it was first taken.
  const History& history() const { return history_; }
  int recoveries() const { return recoveries_; }

 private:
  WorkerPool& pool_;
  Admit admit_;
  std::shared_ptr<const CaseEntry> entry_;
  int lane_ = 0;
  Worker* worker_ = nullptr;
  bool holding_ = false;
  bool taken_ = false;
  History history_;
  int recoveries_ = 0;
};

}  // namespace oprig
