// What the index and the site take from one result of a report.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/status.h"

namespace oprig::history {

// What a status comes to for someone who looks at a device.
enum class Outcome : uint8_t { kFail, kKnown, kPass, kInconclusive, kUnsupported, kNotRun };
inline constexpr std::array<std::string_view, 6> kOutcomeNames = {
    "fail", "known", "pass", "inconclusive", "unsupported", "not_run"};

constexpr std::string_view Name(Outcome outcome) {
  return kOutcomeNames[static_cast<size_t>(outcome)];
}

// Its texts last until the next one is read.
struct Entry {
  // The result's JSON.
  std::string_view text;
  std::string_view id, op, device, dtype, unit, kernel, hash;
  // The first line of the diagnosis, cut short.
  std::string_view note;
  Status status = Status::kSkipped;
  Outcome outcome = Outcome::kNotRun;
  bool expected = true;
  bool required = false;
  bool known = false;
  bool logged = false;
  std::optional<int64_t> elements, open;
  std::optional<double> bits, max_ulp, max_abs, bound_used, snr_db;
  // Of one run on the device, by the best clock that the report has.
  std::optional<double> seconds;
  int64_t terms = 0;
  // From the first bin on.
  std::vector<double> curve;
};

}  // namespace oprig::history
