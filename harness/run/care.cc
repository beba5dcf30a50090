#include "harness/run/care.h"

#include <poll.h>

#include "harness/launch/blob_source.h"
#include "harness/launch/installation.h"
#include "harness/launch/recover.h"
#include "harness/launch/time_limit.h"
#include "harness/report/terminal_text.h"
#include "harness/run/run_case.h"

namespace oprig {
namespace {

std::string WithLog(const std::string& text, const std::string& log) {
  return log.empty() ? text : text + "\n" + log;
}

std::string Complaint(const Result& result) {
  return WithLog(Cat("the health case ", result.case_id, " gives ", Name(result.status()), ": ",
                     Join(result.verdict.diagnosis, "; ")),
                 result.log);
}

// A device that fails at random is flaky and not dead, so a failure that is quick to come must come
// eight times.
Result Tried(const CaseEntry& entry, const DataOptions& options, WorkerPool& pool, Worker& worker) {
  PreparedCase prepared(entry, options);
  Seat seat(pool, worker);
  for (int tries = 1;; ++tries) {
    Result result = RunCase(prepared, seat, kGlance);
    const bool slow =
        result.status() == Status::kTimeout || result.status() == Status::kUnavailable;
    if (result.status() < Status::kUnavailable || tries >= (slow ? 2 : 8)) return result;
    worker.launcher.Stop();
  }
}

}  // namespace

Care::Care(WorkerPool& pool) : pool_(pool) {
  const Device& device = pool.device();
  const std::filesystem::path suites = ShareFolder() / "cases";
  // Exported blobs are those of the run's cases alone.
  if (device.blobs != nullptr && !device.blobs->compiler()) return;
  if (!in_a_lab()) return;
  const std::string path =
      device.health.empty() ? (suites / "health.yaml").string() : device.health;
  health_ = FindCases({path}, {}, suites).All();
  const DataOptions usual;
  for (const CaseEntry& entry : health_) {
    PreparedCase prepared(entry, usual);
    const Result result = ValidateCase(prepared);
    Require(result.status() != Status::kInvalid, Join(result.verdict.diagnosis, "\n"));
  }
}

bool Care::in_a_lab() const {
  const Device& device = pool_.device();
  return !device.hosts.empty() || !device.recover.empty() || !device.health.empty();
}

std::string Care::Start(Worker& worker, int tries) {
  Launch start = worker.launcher.Start();
  while (start.status == Status::kUnavailable && --tries > 0) start = worker.launcher.Start();
  return start.status == Status::kPass ? "" : WithLog(start.reason, start.log);
}

std::string Care::Examine(Worker& worker) {
  const DataOptions usual;
  if (!pool_.device().health.empty()) {
    for (const CaseEntry& entry : health_) {
      const Result result = Tried(entry, usual, pool_, worker);
      if (result.status() != Status::kPass) return Complaint(result);
    }
    return "";
  }
  std::unique_lock lock(mutex_);
  const Passed passed = quickest_[&worker.unit];
  lock.unlock();
  if (passed.entry != nullptr) {
    const Result result = Tried(*passed.entry, passed.options, pool_, worker);
    return result.status() < Status::kUnavailable ? "" : Complaint(result);
  }
  // Nothing is known to work, so any answer to one of these will do.
  std::string complaint;
  for (const CaseEntry& entry : health_) {
    const Result result = Tried(entry, usual, pool_, worker);
    if (result.status() == Status::kPass || result.status() == Status::kMismatch) return "";
    if (result.status() >= Status::kUnavailable) complaint = Complaint(result);
    if (result.status() == Status::kUnavailable || result.status() == Status::kTimeout) break;
  }
  return complaint;
}

std::string Care::Checkup(Worker& worker) {
  std::string complaint = Start(worker, worker.unit.admitted ? 2 : 1);
  if (!complaint.empty()) return complaint;
  pool_.NoteStart(worker);
  return worker.unit.admitted || in_a_lab() ? Examine(worker) : "";
}

bool Care::Recover(Worker& worker, std::string complaint) {
  Unit& unit = worker.unit;
  const Interrupt& interrupt = pool_.interrupt();
  worker.launcher.Stop();
  if (!unit.device.recover.empty() && !interrupt.requested()) {
    pool_.events().say(Cat(unit.device.name, ": ", FirstLine(complaint), "; running 'recover'"));
    pool_.NoteRecovery(unit);
    const std::string failure = RunRecover(unit.device, interrupt);
    if (!failure.empty()) complaint += "\n'recover' failed: " + failure;
    // A board takes a while to boot.
    const TimeLimit patience(unit.device.timeouts.start);
    for (int milliseconds = 100; failure.empty() && !interrupt.requested();
         milliseconds = std::min(2 * milliseconds, 5000)) {
      const std::string still = Checkup(worker);
      if (still.empty()) return !interrupt.requested();
      worker.launcher.Stop();
      if (patience.spent()) {
        complaint = "'recover' did not bring it back: " + still;
        break;
      }
      pollfd wake{interrupt.fd(), POLLIN};
      poll(&wake, 1, milliseconds);
    }
  }
  if (!interrupt.requested()) pool_.SetAside(unit, complaint);
  return false;
}

bool Care::Admit(Worker& worker) {
  Unit& unit = worker.unit;
  const bool admitted = unit.admitted;
  const int recoveries = unit.recoveries;
  std::string complaint = admitted ? Start(worker, 2) : "";
  if (admitted && complaint.empty()) return true;
  const std::lock_guard lock(unit.tending);
  if (!pool_.StateOf(unit).unavailable.empty()) return false;
  // Another worker may have seen to the unit meanwhile.
  if (!admitted || unit.recoveries != recoveries)
    complaint = unit.admitted ? Start(worker, 2) : Checkup(worker);
  if (pool_.interrupt().requested() || (!complaint.empty() && !Recover(worker, complaint)))
    return false;
  return unit.admitted = true;
}

Care::State Care::Check(Worker& worker, int recoveries) {
  Unit& unit = worker.unit;
  const std::lock_guard lock(unit.tending);
  if (!pool_.StateOf(unit).unavailable.empty()) return State::kDead;
  const std::string complaint = Checkup(worker);
  if (pool_.interrupt().requested()) return State::kSound;
  if (!complaint.empty() && !Recover(worker, complaint)) return State::kDead;
  return unit.recoveries == recoveries ? State::kSound : State::kRecovered;
}

void Care::NotePass(const Unit& unit, const PreparedCase& prepared, double seconds) {
  const std::lock_guard lock(mutex_);
  Passed& quickest = quickest_[&unit];
  if (seconds < quickest.seconds) quickest = {prepared.entry(), prepared.options(), seconds};
}

}  // namespace oprig
