// One result of a report, with what the index and the site make of it.
#pragma once

#include <array>

#include "harness/report/recorded.h"

namespace oprig::history {

// What a status comes to for someone who looks at a device.
enum class Outcome : uint8_t { kFail, kKnown, kPass, kInconclusive, kUnsupported, kNotRun };
inline constexpr std::array<std::string_view, 6> kOutcomeNames = {
    "fail", "known", "pass", "inconclusive", "unsupported", "not_run"};

constexpr std::string_view Name(Outcome outcome) {
  return kOutcomeNames[static_cast<size_t>(outcome)];
}

struct Entry : Recorded {
  // `json` outlives it. Throws InvalidInput.
  explicit Entry(std::string_view json);

  // The first line of the diagnosis, cut short.
  std::string_view note() const;
  // Whether a few figures say all that there is to say, as of a plain pass, a refusal or a gap.
  bool plain() const;

  std::string_view text;
  Outcome outcome;
  // Absent unless some element was judged.
  std::optional<double> bits, max_ulp;
  // Of one run on the device, by the best clock that the report has.
  std::optional<double> seconds;
};

}  // namespace oprig::history
