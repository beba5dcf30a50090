// The device of a hunt or a reduction: runs a case that is in memory, and says how it fails.
#pragma once

#include <atomic>
#include <memory>

#include "harness/cases/case.h"
#include "harness/hunt/symptom.h"
#include "harness/launch/time_limit.h"

namespace oprig {
class Bench;
class Interrupt;
struct DataOptions;
struct Device;
struct DeviceRecord;
}  // namespace oprig

namespace oprig::hunt {

struct Manner {
  // It is run until it fails, but no more often than this.
  int runs = 1;
  // A run that lasts past it is `skipped`.
  const TimeLimit* deadline = nullptr;
  // The seconds after which a run counts as a hang, if the device's time-outs allow that many. With
  // 0, as many as are far more than any answer has taken.
  double patience = 0;
  // For the report: in a fresh worker, and with a diagnosis.
  bool final = false;
};

struct Outcome {
  // Of the last run.
  Result result;
  // Empty unless the device is at fault.
  std::vector<Symptom> symptoms;
  int runs = 0;

  Status status() const { return result.status(); }
  // The symptom that `wanted` covers, if there is one.
  const Symptom* Showing(const Symptom& wanted) const;
};

class Rig {
 public:
  // Throws InvalidInput.
  Rig(const Device& device, const DataOptions& data, int lanes, const Interrupt& interrupt);
  ~Rig();

  // Any thread may call this, each with a lane of its own.
  Outcome Run(const Case& c, int lane, const Manner& manner);

  // Starts a worker if none has been, to learn what the device is.
  DeviceRecord Open();
  DeviceRecord record();
  const Device& device() const;
  // Whether it is hardware, or takes only so many workers.
  bool scarce() const;
  // The seconds of the longest build or run that has ended.
  double slowest() const { return slowest_; }
  // Far more seconds than any answer has taken.
  double ample() const;
  // Whether it was interrupted, or the device is gone.
  bool stopped() const;

 private:
  const DataOptions& data_;
  std::atomic<bool> gone_ = false;
  std::atomic<double> slowest_ = 0;
  std::unique_ptr<Bench> bench_;
};

// One thread's place at a rig.
struct Station {
  Rig& rig;
  int lane = 0;

  Outcome Run(const Case& c, const Manner& manner) const { return rig.Run(c, lane, manner); }
};

}  // namespace oprig::hunt
