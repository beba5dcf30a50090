#include "harness/report/tally.h"

#include <fmt/format.h>

#include <algorithm>

#include "bridges/sdk/messages.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

std::string Capitals(std::string_view word) {
  std::string text(word);
  std::ranges::transform(text, text.begin(), toupper);
  return text;
}

}  // namespace

std::string Counts(const Summary& summary) {
  std::vector<std::string> parts;
  for (size_t i = 1; i <= kStatusNames.size(); ++i) {
    const auto status = static_cast<Status>(i % kStatusNames.size());
    const int64_t unexpected = summary.unexpected(status);
    if (const int64_t others = summary[status] - unexpected; others > 0)
      parts.push_back(Cat(others, IsDeviceFault(status) ? " known " : " ", Name(status)));
    if (unexpected > 0) parts.push_back(Cat(unexpected, " ", Capitals(Name(status))));
  }
  return Join(parts);
}

std::string StatusHeading(const Recorded& result) {
  if (!result.known) return Capitals(Name(result.status));
  return result.known->fixed ? "FIXED" : "KNOWN " + Capitals(Name(result.status));
}

std::string CaseOnDevice(const Recorded& result) {
  std::string text = fmt::format("{} on {}", result.case_id, result.device);
  if (!result.unit.empty() && !text.ends_with("@" + result.unit)) text += "@" + result.unit;
  const bool probe_matters = result.probes.size() > 1 || IsDeviceFault(result.status);
  if (result.status != Status::kPass && probe_matters && !result.probe.empty())
    text += fmt::format(" ({} probe)", result.probe);
  return text;
}

std::string Indented(const std::string& text, std::string_view prefix, size_t count) {
  std::vector<std::string> lines;
  std::istringstream in(Printable(text));
  for (std::string line; std::getline(in, line);) lines.push_back(Cat(prefix, line, "\n"));
  return Join(std::span(lines).last(std::min(count, lines.size())), "");
}

std::string TimingText(const Timing& timing) {
  const auto text = [](const Measured& measured) {
    return fmt::format("{} (spread {})", ShortTime(measured.median), ShortTime(measured.spread));
  };
  return fmt::format("build {}, transfer {}, run {}{}", ShortTime(timing.build),
                     text(timing.transfer), text(timing.run),
                     timing.device ? ", by the device's clock " + text(*timing.device) : "");
}

std::string Details(const Recorded& result) {
  std::string text;
  for (const std::string& line : result.diagnosis) text += Indented(line, "  ", 20);
  if (result.known) text += Indented(result.known->reason, "  known: ", 20);
  if (result.timing) text += "  " + TimingText(*result.timing) + "\n";
  return text + Indented(result.log, "  log: ", 8) + Indented(result.rerun, "  rerun: ", 1);
}

std::string DeviceLine(const UnitRecord& device) {
  if (!device.facts || !device.unavailable.empty()) return "";
  return fmt::format("{}: {} {} ({})\n", device.name, device.facts->runtime, device.facts->version,
                     sdk::Name(device.facts->evidence));
}

void Tally::Add(const Recorded& result) {
  all_.Add(result);
  by_device_[result.device].Add(result);
  by_op_[result.op][result.device].Add(result);
  if (!result.unit.empty()) by_unit_[result.device][result.unit].Add(result);
  if (result.HasCause(kWeakUnit)) ++weak_[{result.device, result.unit}];
  if (!result.known) return;
  IssueCounts& issue = issues_[{result.device, result.known->source}];
  if (!result.known->fixed) {
    ++issue.failing;
  } else if (issue.fixed++ == 0) {
    issue.reason = result.known->reason;
    issue.example = result.case_id;
  }
}

std::vector<std::vector<std::string>> Tally::OpRows() {
  std::vector<std::vector<std::string>> rows = {{"op"}};
  rows[0].insert(rows[0].end(), devices_.begin(), devices_.end());
  for (auto& [op, cells] : by_op_) {
    rows.push_back({op.empty() ? "(unread)" : op});
    for (const std::string& device : devices_) rows.back().push_back(Counts(cells[device]));
  }
  return rows;
}

// The share of its results that are flaky, or failures that another unit does not have.
double Tally::LapseRate(const std::string& device, const std::string& unit) const {
  const auto units = by_unit_.find(device);
  if (units == by_unit_.end() || !units->second.contains(unit)) return 0;
  const Summary& own = units->second.at(unit);
  const int64_t weak = weak_.contains({device, unit}) ? weak_.at({device, unit}) : 0;
  return static_cast<double>(weak + own[Status::kFlaky]) / static_cast<double>(own.total());
}

// Where all units fail at random, none is weak.
bool Tally::StandsOut(const DeviceRecord& device, const std::string& unit) const {
  constexpr double kFactor = 4;
  return std::ranges::any_of(device.units, [&](const UnitRecord& other) {
    return other.facts &&
           LapseRate(device.name, unit) > kFactor * LapseRate(device.name, other.name);
  });
}

std::vector<std::string> Tally::Remarks(const std::vector<DeviceRecord>& records) const {
  std::vector<std::string> lines;
  for (const DeviceRecord& device : records) {
    for (const UnitRecord& unit : device.units) {
      const auto weak = weak_.find({device.name, unit.name});
      if (weak != weak_.end() && StandsOut(device, unit.name)) {
        lines.push_back(
            fmt::format("WEAK UNIT {} of {}: {} failed there, and passed on another unit",
                        unit.name, device.name, Counted(weak->second, "case")));
      }
      if (!unit.unavailable.empty()) {
        lines.push_back(fmt::format("SET ASIDE {} of {}: {}", unit.name, device.name,
                                    FirstLine(unit.unavailable)));
      }
    }
  }
  for (const auto& [entry, issue] : issues_) {
    if (issue.fixed == 0) continue;
    const std::string which = issue.fixed == 1
                                  ? issue.example + " passes"
                                  : Cat(issue.fixed, " cases pass, such as ", issue.example);
    const std::string others =
        issue.failing == 0 ? "none fails" : Cat(issue.failing, " of the entry's still fail");
    lines.push_back(fmt::format("FIXED on {}: {}, and {} ({}: {})", entry.first, which, others,
                                entry.second, issue.reason));
  }
  return lines;
}

std::string Tally::Text(const std::vector<DeviceRecord>& records) {
  std::string text;
  for (const std::string& device : devices_) {
    text += fmt::format("{}: {}\n", device, Counts(by_device_[device]));
    for (const auto& [unit, summary] : by_unit_[device]) {
      if (!device.ends_with("@" + unit)) text += fmt::format("  {}: {}\n", unit, Counts(summary));
    }
  }
  for (const std::string& line : Remarks(records)) text += line + "\n";
  return Table(OpRows()) + "\n" + Printable(text);
}

}  // namespace oprig
