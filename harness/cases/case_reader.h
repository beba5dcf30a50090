// One entry of a case file, at one point of its sweep, as a Case.
#pragma once

#include "harness/cases/case.h"
#include "harness/cases/sweep.h"

namespace oprig {

// What a case without `opset` means. It never changes, so that stored cases keep their meaning.
inline constexpr int kDefaultOpset = 22;

// Throws LocatedError unless `entry` has only a case's keys.
void CheckCaseKeys(const Yaml& entry);

// Checks all that the op's signature says. The op's other rules are checked by its formula.
// Throws LocatedError.
Case ReadCase(const Yaml& entry, const SweepPoint& point, std::string id);

}  // namespace oprig
