// JUnit XML: a suite for each device, and a test for each result.
#include <fmt/chrono.h>
#include <pugixml.hpp>

#include "core/replace.h"
#include "core/text.h"
#include "harness/convert/formats.h"
#include "harness/diff/output.h"
#include "harness/report/tally.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

// XML has no way to write control characters, nor these two.
std::string Legal(std::string_view text) {
  return Replaced(Replaced(Printable(text), "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

// The element that a result has in it. A known failure is skipped, so that it shows and is not red.
std::string_view OutcomeOf(const Recorded& result) {
  if (result.expected) return result.status == Status::kPass ? "" : "skipped";
  const bool not_the_device =
      result.status == Status::kUnavailable || result.status == Status::kInvalid;
  return not_the_device ? "error" : "failure";
}

struct SuiteCounts {
  std::map<std::string_view, int64_t> outcomes;
  int64_t tests = 0;
  double seconds = 0;

  void Add(const Recorded& result) {
    ++tests;
    ++outcomes[OutcomeOf(result)];
    seconds += result.total_seconds;
  }
};

void Set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = Legal(value).c_str();
}

// The results stream, so an element around them is written as its start tag alone.
void Open(const char* tag, const std::string& name, SuiteCounts counts, const RunRecord& run,
          std::ostream& out) {
  pugi::xml_document document;
  pugi::xml_node node = document.append_child(tag);
  Set(node, "name", name);
  node.append_attribute("tests") = counts.tests;
  node.append_attribute("failures") = counts.outcomes["failure"];
  node.append_attribute("errors") = counts.outcomes["error"];
  node.append_attribute("skipped") = counts.outcomes["skipped"];
  Set(node, "time", fmt::format("{:.6f}", counts.seconds));
  Set(node, "timestamp",
      fmt::format("{:%FT%T}", fmt::gmtime(std::chrono::system_clock::to_time_t(run.started))));
  std::ostringstream text;
  node.print(text, "", pugi::format_raw | pugi::format_no_empty_element_tags);
  out << text.view().substr(0, text.view().rfind("</")) << '\n';
}

void WriteProperties(const ReportHead& head, const std::string& device, std::ostream& out) {
  std::map<std::string, std::string> values = head.run.labels;
  values.emplace("seed", std::to_string(head.run.seed));
  for (const DeviceRecord& record : head.devices) {
    if (record.name != device || !record.facts) continue;
    values.insert({{"runtime", record.facts->runtime}, {"version", record.facts->version}});
    for (const UnitRecord& unit : record.units) {
      if (!unit.unavailable.empty()) values.emplace("set aside: " + unit.name, unit.unavailable);
    }
  }
  pugi::xml_document document;
  pugi::xml_node list = document.append_child("properties");
  for (const auto& [name, value] : values) {
    const pugi::xml_node property = list.append_child("property");
    Set(property, "name", name);
    Set(property, "value", value);
  }
  list.print(out, " ", pugi::format_default, pugi::encoding_utf8, 1);
}

void WriteCase(const Recorded& result, std::ostream& out) {
  pugi::xml_document document;
  pugi::xml_node test = document.append_child("testcase");
  Set(test, "classname", result.device + "." + result.op);
  Set(test, "name", result.case_id);
  Set(test, "time", fmt::format("{:.6f}", result.total_seconds));
  if (const std::string outcome(OutcomeOf(result)); !outcome.empty()) {
    pugi::xml_node node = test.append_child(outcome.c_str());
    std::string message = StatusHeading(result);
    if (result.known || !result.diagnosis.empty())
      message += ": " + (result.known ? result.known->reason : result.diagnosis[0]);
    Set(node, "message", message);
    if (!result.expected) {
      Set(node, "type", Name(result.status));
      node.text() = Legal(CaseOnDevice(result) + "\n" + Details(result)).c_str();
    }
  }
  if (!result.log.empty()) test.append_child("system-out").text() = Legal(result.log).c_str();
  test.print(out, " ", pugi::format_default, pugi::encoding_utf8, 1);
}

// What is red without any one result being so. A reader that sees no failure shows green.
std::optional<Recorded> FaultOfTheRun(const ReportHead& head, const ReportComparison* changes) {
  const RunRecord& run = head.run;
  std::string why = run.error;
  if (why.empty() && run.interrupted) why = "the run was interrupted";
  if (why.empty() && run.exit_code != ExitCode::kOk && head.summary.judged() == 0)
    why = "nothing was judged";
  const bool lab = !why.empty();
  if (!lab && run.regressions > 0)
    why = Cat(Counted(run.regressions, "regression"), " against ", run.baseline);
  std::ostringstream listed;
  if (!lab && changes != nullptr && changes->regressions() > 0) {
    why = Cat(Counted(changes->regressions(), "regression"), " against ",
              changes->before().path().native());
    WriteText(*changes, kUsualMostChanges, listed);
  }
  if (why.empty()) return std::nullopt;
  return Recorded{.case_id = "the run as a whole",
                  .op = "run",
                  .device = "oprig",
                  .status = lab ? Status::kUnavailable : Status::kMismatch,
                  .expected = false,
                  .diagnosis = {why},
                  .log = listed.str()};
}

}  // namespace

void WriteJunit(const ReportReader& report, const ReportComparison* changes, std::ostream& out) {
  const ReportHead& head = report.head();
  const std::optional<Recorded> fault = FaultOfTheRun(head, changes);
  SuiteCounts all;
  std::map<std::string, SuiteCounts> suites;
  report.ForEach([&](const Recorded& result, TextPlace) {
    all.Add(result);
    suites[result.device].Add(result);
  });
  if (fault) all.Add(*fault);
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  Open("testsuites", "oprig", all, head.run, out);
  for (const auto& [device, counts] : suites) {
    Open("testsuite", device, counts, head.run, out);
    WriteProperties(head, device, out);
    report.ForEach([&, &name = device](const Recorded& result, TextPlace) {
      if (result.device == name) WriteCase(result, out);
    });
    out << "</testsuite>\n";
  }
  if (fault) {
    SuiteCounts counts;
    counts.Add(*fault);
    Open("testsuite", "oprig", counts, head.run, out);
    WriteCase(*fault, out);
    out << "</testsuite>\n";
  }
  out << "</testsuites>\n";
}

}  // namespace oprig
