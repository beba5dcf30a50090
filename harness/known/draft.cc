#include "harness/known/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "bridges/sdk/json_writer.h"
#include "core/text.h"
#include "harness/known/patterns.h"
#include "harness/report/report_reader.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

// Cases that agree in all of this share an entry.
struct Kind {
  std::string op;
  std::set<Status> statuses;
  std::string why;
  bool only_special = false;
  bool wedges = false;
  // An error's words, without its numbers.
  std::string symptom;

  auto operator<=>(const Kind&) const = default;
};

struct Failure {
  Kind kind;
  std::string reason;
};

struct DeviceDraft {
  std::set<std::string> versions;
  std::map<std::string, Failure> failures;
  // All the ids of each entry that has a failure.
  std::map<std::string, std::set<std::string>, std::less<>> entries;
};

// A JSON string is a YAML one.
std::string Quoted(const std::string& text) {
  sdk::JsonWriter json;
  json.Write(text);
  return json.text();
}

std::string Gist(const std::string& text) {
  constexpr size_t kLongest = 240;
  return Printable(FirstLine(text).substr(0, kLongest));
}

Failure FailureOf(const Recorded& result) {
  Failure failure{{result.op,
                   {result.status},
                   result.status == Status::kMismatch ? result.Why() : "",
                   result.FailedProbes() == std::vector<std::string>{"special"},
                   result.HasCause(kWedges)}};
  const std::vector<std::string>& lines = result.diagnosis;
  const auto reading = std::ranges::find_if(
      lines, [](const std::string& line) { return line.starts_with("matches if"); });
  if (!lines.empty()) failure.reason = Gist(reading != lines.end() ? *reading : lines[0]);
  if (result.status != Status::kMismatch && result.status != Status::kFlaky) {
    std::ranges::copy_if(failure.reason, std::back_inserter(failure.kind.symptom),
                         [](unsigned char c) { return std::isalpha(c) != 0; });
  }
  return failure;
}

// What varies from one report to the next is no part of the entry.
void Widen(Kind& kind, const Kind& again) {
  const bool first_mismatch = !kind.statuses.contains(Status::kMismatch);
  if (again.statuses.contains(Status::kMismatch) && kind.why != again.why)
    kind.why = first_mismatch ? again.why : "";
  kind.statuses.insert(again.statuses.begin(), again.statuses.end());
  kind.only_special &= again.only_special;
  kind.wedges |= again.wedges;
}

// A weak board is no issue of the device's kind.
bool IsIssue(const Recorded& result, bool known_too) {
  if (!result.unexcused() && !(known_too && result.known)) return false;
  return !result.HasCause(kWeakUnit) &&
         (IsDeviceFault(result.status) || result.status == Status::kUnsupported ||
          result.status == Status::kInconclusive);
}

std::string EntryText(const Kind& kind, const std::set<std::string>& ids,
                      const DeviceDraft& device) {
  std::map<std::string_view, std::set<std::string>> by_entry;
  for (const std::string& id : ids) by_entry[EntryOf(id)].insert(id);
  std::vector<std::string_view> statuses;
  for (const Status status : kind.statuses) statuses.insert(statuses.begin(), Name(status));
  std::string text = fmt::format("    # {}; the reason is that of {}\n",
                                 Counted(std::ssize(ids), "case"), Quoted(*ids.begin()));
  text += "    - reason: " + Quoted(kind.op + ": " + device.failures.at(*ids.begin()).reason);
  text += statuses.size() == 1 ? fmt::format("\n      status: {}\n", statuses[0])
                               : fmt::format("\n      status: [{}]\n", fmt::join(statuses, ", "));
  if (!kind.why.empty()) text += "      cause: " + Quoted(kind.why) + "\n";
  if (kind.only_special) text += "      probes: [special]\n";
  if (kind.wedges) text += "      skip: true\n";
  text += "      cases:\n";
  for (const auto& [entry, wanted] : by_entry) {
    for (const std::string& pattern : PatternsFor(wanted, device.entries.find(entry)->second))
      text += "        - " + Quoted(pattern) + "\n";
  }
  return text;
}

}  // namespace

std::string DraftKnownIssues(const std::vector<std::string>& reports, bool known_too) {
  const std::deque<ReportReader> readers(reports.begin(), reports.end());
  std::map<std::string, DeviceDraft> devices;
  for (const ReportReader& reader : readers) {
    reader.ForEach([&](const Recorded& result, TextPlace) {
      if (!IsIssue(result, known_too)) return;
      DeviceDraft& device = devices[result.device];
      const Failure failure = FailureOf(result);
      Widen(device.failures.try_emplace(result.case_id, failure).first->second.kind, failure.kind);
      device.entries[std::string(EntryOf(result.case_id))];
    });
  }
  for (const ReportReader& reader : readers) {
    for (const DeviceRecord& record : reader.head().devices) {
      if (record.facts && devices.contains(record.name))
        devices[record.name].versions.insert(record.facts->runtime + " " + record.facts->version);
    }
    reader.ForEach([&](const Recorded& result, TextPlace) {
      const auto device = devices.find(result.device);
      if (device == devices.end()) return;
      const auto entry = device->second.entries.find(EntryOf(result.case_id));
      if (entry != device->second.entries.end()) entry->second.insert(result.case_id);
      const auto failure = device->second.failures.find(result.case_id);
      if (failure != device->second.failures.end() && result.status == Status::kPass)
        failure->second.kind.statuses.insert(Status::kPass);
    });
  }
  std::string text =
      "# A draft. Find out who is wrong in each entry, and say that in its "
      "reason.\nknown_issues:\n";
  for (const auto& [name, device] : devices) {
    std::map<Kind, std::set<std::string>> groups;
    for (const auto& [id, failure] : device.failures) groups[failure.kind].insert(id);
    text += fmt::format("  # Seen with {}\n  {}:\n", Quoted(Join(device.versions)), Quoted(name));
    for (const auto& [kind, ids] : groups) text += EntryText(kind, ids, device);
  }
  return text;
}

}  // namespace oprig
