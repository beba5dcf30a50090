// What came of running a case on a device.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace oprig {

// From the least serious to the most: a result takes the greatest of its probes'.
enum class Status : uint8_t {
  kSkipped,
  kPass,
  kInconclusive,
  kUnsupported,
  kUnavailable,
  kFlaky,
  kMismatch,
  kError,
  kTimeout,
  kCrash,
  kInvalid,
};

inline constexpr std::array<std::string_view, 11> kStatusNames = {
    "skipped",  "pass",  "inconclusive", "unsupported", "unavailable", "flaky",
    "mismatch", "error", "timeout",      "crash",       "invalid"};

constexpr std::string_view Name(Status status) { return kStatusNames[static_cast<size_t>(status)]; }

constexpr bool IsDeviceFault(Status status) {
  return status >= Status::kFlaky && status <= Status::kCrash;
}

}  // namespace oprig
