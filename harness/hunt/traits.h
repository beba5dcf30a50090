// What sets a case apart from the plainest use of its op. What is left of that after shrinking is
// what a fault needs.
#pragma once

#include <span>

#include "harness/hunt/parts.h"

namespace oprig::hunt {

struct Trait {
  // For ids: "ceil_mode=1", "int64", "uneven-pads".
  std::string word;
  // Traits of one topic take each other's place, as an attribute's values do.
  std::string topic;
  // For people. Empty if another trait says more, as uneven pads are pads.
  std::string text;
};

// By word, each once.
using Traits = std::vector<Trait>;

Traits TraitsOf(const Case& c);
void Add(Traits& traits, Trait trait);
bool Includes(const Traits& all, const Traits& some);

// Those of having an op's version below, or from, the one that came with `opset`.
Trait BelowOpset(int opset);
Trait FromOpset(int opset);
// Each that holds for the first node, without a text.
void AddVersionTraits(const Case& c, Traits& traits);

// How many threads a hunt gives a device that has an option for them, and the trait of that.
inline constexpr int64_t kThreads = 4;
inline Trait MoreThreads() {
  return {"threads", "threads", Cat("the option threads = ", kThreads)};
}

// The words of those that have a text.
Strings WordsOf(const Traits& traits);

// All element types, from the plainest.
std::span<const DType> TypesByPlainness();

}  // namespace oprig::hunt
