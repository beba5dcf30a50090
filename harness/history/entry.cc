#include "harness/history/entry.h"

#include <algorithm>

namespace oprig::history {
namespace {

// A faulty case says nothing of the device. One that is left out for a known issue fails still.
// That the baseline had the same failure makes it no known one.
Outcome OutcomeOf(const Recorded& result) {
  const Status status = result.status;
  if (status == Status::kPass) return Outcome::kPass;
  if (status == Status::kUnavailable || status == Status::kInvalid) return Outcome::kNotRun;
  if (result.known && !result.unexcused()) return Outcome::kKnown;
  if (status == Status::kSkipped) return Outcome::kNotRun;
  if (result.unexcused()) return Outcome::kFail;
  return status == Status::kUnsupported ? Outcome::kUnsupported : Outcome::kInconclusive;
}

// A run that ended in a crash or a time-out has no figures, and no time worth plotting.
std::optional<double> SecondsOf(const Recorded& result) {
  if (!result.figures) return std::nullopt;
  if (result.timing) return result.timing->device.value_or(result.timing->run).median;
  const auto runs =
      std::ranges::count_if(result.probes, [](const RecordedProbe& p) { return !p.hash.empty(); });
  if (runs == 0 || result.run_seconds <= 0) return std::nullopt;
  return result.run_seconds / static_cast<double>(runs);
}

}  // namespace

Entry::Entry(std::string_view json)
    : Recorded(ParseResult(json)),
      text(json),
      outcome(OutcomeOf(*this)),
      seconds(SecondsOf(*this)) {
  if (!figures || figures->open >= figures->elements) return;
  bits = figures->bits;
  max_ulp = figures->max_ulp;
}

std::string_view Entry::note() const {
  constexpr size_t kLongest = 240;
  if (diagnosis.empty()) return "";
  const std::string_view line = diagnosis.front();
  size_t size = std::min({line.find('\n'), line.size(), kLongest});
  // Not within a character of UTF-8.
  while (size > 0 && size < line.size() && (line[size] & 0xC0) == 0x80) --size;
  return line.substr(0, size);
}

bool Entry::plain() const {
  return status <= Status::kUnavailable && outcome != Outcome::kFail && !known;
}

}  // namespace oprig::history
