// Keeping a device's units fit: health cases, the `recover` command, and setting dead ones aside.
#pragma once

#include "harness/run/prepared_case.h"
#include "harness/run/worker_pool.h"

namespace oprig {

// Its methods take a worker that the caller holds.
class Care {
 public:
  // Throws InvalidInput if the device's health cases cannot be read.
  explicit Care(WorkerPool& pool);

  // As Seat::Admit. A unit is checked before its first case.
  bool Admit(Worker& worker);

  enum class State : uint8_t { kSound, kRecovered, kDead };
  // After a failure, which began when the unit had been recovered this often.
  State Check(Worker& worker, int recoveries);

  // The quickest case that a unit has passed serves as its health case, if the device names none.
  void NotePass(const Unit& unit, const PreparedCase& prepared, double seconds);

  // Whether the device file says anything of its care.
  bool in_a_lab() const;

 private:
  struct Passed {
    std::shared_ptr<const CaseEntry> entry;
    DataOptions options;
    double seconds = kInf;
  };

  // These return what is wrong, or nothing.
  std::string Start(Worker& worker, int tries);
  std::string Examine(Worker& worker);
  std::string Checkup(Worker& worker);
  // Returns whether it is fit again.
  bool Recover(Worker& worker, std::string complaint);

  WorkerPool& pool_;
  // The device's own, or else the shipped ones.
  std::vector<CaseEntry> health_;
  std::mutex mutex_;
  std::map<const Unit*, Passed> quickest_;
};

}  // namespace oprig
