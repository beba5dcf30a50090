// Drawing a valid case of an op, in two steps, so that one which the device would refuse costs
// little.
#pragma once

#include "harness/hunt/parts.h"

namespace oprig::hunt {

using reference::Random;

template <typename T>
T Pick(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.Below(choices.size())];
}

// All but the data: version, types, shapes, attributes, constants, quantisation. It starts from the
// op's own draw, and may stray from that as far as the op's rules allow.
Case DrawForm(std::string_view op, Random& random);

// These change a form, and return false where it does not lend itself to that.

// Appends a node or two of these ops.
bool Lengthen(Case& c, const Strings& ops, Random& random);
// Makes it large enough that a runtime shares it among threads.
bool Enlarge(Case& c, Random& random);
bool Quantise(Case& c, Random& random);
// Empties an axis, or changes a length or a setting.
bool Vary(Case& c, Random& random);

// With values for every input. Nothing if no data was found whose result the specification settles.
std::optional<Case> WithData(const Case& form, Random& random);

// The op's own draw, at an opset that has this version.
Case DrawPlain(const reference::Signature& signature, int opset, uint64_t seed);

}  // namespace oprig::hunt
