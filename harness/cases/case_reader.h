// One entry of a case file, at one point of its sweep, as a Case.
#pragma once

#include "harness/cases/case.h"
#include "harness/cases/sweep.h"

namespace oprig {

// Of an op's inputs, of its outputs, and of all the tensors of a chain.
inline constexpr int64_t kMaxPorts = 4096;

// The keys of a case at one point of its sweep.
struct CaseFields {
  const Yaml& entry;
  const SweepPoint& point;

  // Null if it is absent.
  Yaml operator[](std::string_view key) const {
    const Yaml* value = entry.Find(key);
    return value != nullptr ? point.Substitute(*value) : Yaml(entry.where());
  }
  Yaml Required(std::string_view key) const { return point.Substitute(entry.At(key, "a case")); }
};

// Throws LocatedError unless `entry` has only a case's keys.
void CheckCaseKeys(const Yaml& entry);

// Checks all that the op's signature says. The op's other rules are checked by its formula.
// Throws LocatedError.
Case ReadCase(const Yaml& entry, const SweepPoint& point, std::string id);

}  // namespace oprig
