// Which op a hunt draws next, and whether a drawn case is worth asking the device for.
#pragma once

#include <map>
#include <mutex>

#include "harness/hunt/traits.h"

namespace oprig::hunt {

// Shares the time among ops. Any thread may call it.
class Schedule {
 public:
  Schedule(const Strings& ops, uint64_t seed);

  struct Turn {
    size_t op;
    // Which of that op's draws it is.
    uint64_t number;
  };
  // Of the op that has had least of its share.
  Turn Next();
  void Charge(size_t op, double seconds);
  double spent() const;

  // An op's share grows with its faults, since they come in crowds.
  void NoteFault(size_t op);
  // It shrinks as the device refuses the op's cases.
  void NoteAnswer(size_t op, bool refused);

 private:
  struct Arm {
    // How much there is to explore.
    double breadth = 1;
    double spent = 0;
    uint64_t draws = 0;
    int faults = 0;
    double asked = 0;
    double accepted = 0;
  };

  mutable std::mutex mutex_;
  std::vector<Arm> arms_;
  double spent_ = 0;
};

// Learns what a device refuses. Any thread may call it.
class Refusals {
 public:
  // What a refusal may be about: the op's version, and types, ranks, constants and attributes.
  static Strings FeaturesOf(const Case& form);

  // The chance with which to run a case. It falls with each refusal of a feature that other cases
  // have fared better without, and never reaches 0.
  double Worth(const std::string& op, const Strings& features) const;
  void Note(const std::string& op, const Strings& features, bool refused);

 private:
  struct Record {
    double asked = 0;
    double accepted = 0;
  };

  mutable std::mutex mutex_;
  // By op and feature, where an empty one stands for all.
  std::map<std::string, std::map<std::string, Record>> records_;
};

}  // namespace oprig::hunt
