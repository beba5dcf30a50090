// The two failures that every layer tells apart from a fault of its own.
#pragma once

#include <stdexcept>

#include "core/text.h"

namespace oprig {

// What the user gave breaks a rule. The message names the rule.
class InvalidInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The request is valid, but this device, or the reference, does not offer it.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename... Parts>
void Require(bool holds, const Parts&... rule) {
  if (!holds) [[unlikely]] {
    throw InvalidInput(Cat(rule...));
  }
}

template <typename... Parts>
void SupportedIf(bool holds, const Parts&... reason) {
  if (!holds) [[unlikely]] {
    throw Unsupported(Cat(reason...));
  }
}

}  // namespace oprig
