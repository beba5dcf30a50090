// All the ops of the reference.
#pragma once

#include <span>

#include "reference/definition/op.h"

namespace oprig::reference {

inline constexpr int kLatestOpset = 26;

// Every version of every op, by name and then by version.
std::span<const Signature> AllSignatures();

// In order. Unlike AllSignatures, it takes no time.
std::span<const std::string_view> OpNames();

// The versions of one op. Throws Unsupported, with a suggestion, if there is no such op.
std::span<const Signature> VersionsOf(std::string_view op);

// The version in force at `opset`. Throws Unsupported if there is none.
const Signature& FindSignature(std::string_view op, int opset);

}  // namespace oprig::reference
