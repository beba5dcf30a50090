#include "harness/run/seat.h"

#include "harness/report/terminal_text.h"

namespace oprig {

Worker* Seat::Hold() {
  holding_ = holding_ || pool_.Acquire(lane_, worker_) != nullptr;
  return holding_ ? worker_ : nullptr;
}

Launcher* Seat::Take() {
  if (holding_) return &worker_->launcher;
  Worker* const only = worker_;
  while (Worker* worker = pool_.Acquire(lane_, only)) {
    worker_ = worker;
    holding_ = true;
    if (!admit_(*worker)) {
      Leave();
      worker_ = only;
      continue;
    }
    if (entry_ != nullptr) worker->history.Add(entry_, worker->launcher.starts());
    if (!std::exchange(taken_, true)) {
      history_ = worker->history;
      recoveries_ = worker->unit.recoveries;
    }
    return &worker->launcher;
  }
  return nullptr;
}

Launcher* Seat::TakeFresh() {
  if (Hold() == nullptr) return nullptr;
  worker_->launcher.Stop();
  if (!admit_(*worker_)) return nullptr;
  if (entry_ != nullptr) worker_->history.Add(entry_, worker_->launcher.starts());
  return &worker_->launcher;
}

void Seat::Leave() {
  if (admit_ && std::exchange(holding_, false)) pool_.Release(*worker_);
}

Verdict Seat::failure() const {
  if (pool_.interrupt().requested()) return {Status::kSkipped, {}, {"the run was interrupted"}};
  const std::string why =
      worker_ != nullptr ? pool_.StateOf(worker_->unit).unavailable : pool_.record().unavailable;
  return {Status::kUnavailable, {}, {FirstLine(why)}};
}

}  // namespace oprig
