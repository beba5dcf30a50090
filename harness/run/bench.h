// A device under test. It runs cases, and finds out what a failure is worth: a fault, a flake, the
// doing of an earlier case, or that of a weak or dead board.
#pragma once

#include "harness/run/care.h"
#include "harness/run/run_case.h"

namespace oprig {

struct BenchOptions {
  // How many workers a device gets if it takes any number.
  int cores = 1;
  // Without it, a failure is believed at once, and no health case follows it.
  bool retry = true;
  int repeat = 1;
  bool timed = false;
};

// Any thread may use it.
class Bench {
 public:
  // Throws InvalidInput.
  Bench(Device device, BenchOptions options, const Interrupt& interrupt, PoolEvents events = {})
      : options_(options),
        pool_(std::move(device), options.cores, interrupt, std::move(events)),
        care_(pool_) {}

  // Starts a worker to learn what the device is, if that takes no lock.
  void Greet();
  // Also takes a lock if it needs one, and waits for that. `Run` does this if nothing else has.
  void Open();

  struct Turn {
    // The number of the thread, which prefers one worker.
    int lane = 0;
    // As in CaseRules.
    bool last_use = true;
    // Whether a failure with this status is no news, and needs no second look.
    std::function<bool(Status)> foreseen;
    // The host to run it on, if not any.
    std::string unit;
  };
  Result Run(PreparedCase& prepared, const Turn& turn);
  Result Run(PreparedCase& prepared) { return Run(prepared, {}); }

  // For a caller that confirms failures itself. A board is still checked after one, and if that
  // finds it unfit, the case is run once more when it has been recovered.
  Result RunOnce(PreparedCase& prepared, int lane, const CaseRules& rules, bool fresh);

  // For launches of the caller's own.
  Seat SeatFor(std::shared_ptr<const CaseEntry> entry = nullptr, int lane = 0,
               Worker* only = nullptr);

  WorkerPool& pool() { return pool_; }

 private:
  Result Confirmed(PreparedCase& prepared, Seat& seat, const Turn& turn);
  Care::State Aftermath(Seat& seat, const Result& result, int recoveries);
  void TryElsewhere(PreparedCase& prepared, const Unit& unit, int lane, Result& result);

  const BenchOptions options_;
  WorkerPool pool_;
  Care care_;
  std::once_flag opened_;
  // Searches for an earlier case that found none.
  std::atomic<int> vain_searches_ = 0;
};

}  // namespace oprig
