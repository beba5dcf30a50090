// Advice to declare other numerics. Their ranges admit many faults too, so it is for errors that
// have been seen to look like theirs.
#pragma once

#include "harness/judge/diagnosis/failure.h"

namespace oprig {

// Of fewer errors, neither the size nor the lean is known well.
inline constexpr int64_t kFewestErrors = 8;

struct Declaration {
  std::string cause;
  std::string key;
  std::string text;
};

// The first that makes the output right, other than by leaving its wrong elements unjudged.
std::optional<Declaration> FirstThatFits(const Failure& failure,
                                         const std::vector<Declaration>& declarations);

// The end of a line; empty without a declaration.
std::string Advice(const std::optional<Declaration>& declaration);

// `what` with that advice, if `declaration` fits.
Findings Advised(const Failure& failure, const std::string& what, const Declaration& declaration);

}  // namespace oprig
