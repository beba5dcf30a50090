#include "harness/certify/certify.h"

#include <fmt/format.h>

#include <iostream>

#include "harness/certify/checks.h"
#include "harness/launch/device_file.h"
#include "harness/launch/installation.h"
#include "harness/report/tally.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

constexpr double kDefaultBudget = 300;

void Print(const std::string& text) { std::cout << Printable(text) << std::flush; }

std::string Listed(const char* label, const Strings& lines) {
  constexpr size_t kMost = 5;
  std::string text;
  for (size_t i = 0; i < std::min(lines.size(), kMost); ++i)
    text += Cat("    ", label, lines[i], "\n");
  return lines.size() > kMost ? Cat(text, "    and ", lines.size() - kMost, " more\n") : text;
}

ExitCode RunChecks(const Subject& subject) {
  const std::array<std::pair<const char*, CheckResult (*)(const Subject&)>, 6> checks = {
      {{"protocol", CheckProtocol},
       {"refusals", CheckRefusals},
       {"repeatability", CheckRepeatability},
       {"state", CheckState},
       {"leaks", CheckLeaks},
       {"numerics", CheckNumerics}}};
  Strings failed;
  for (const auto& [name, check] : checks) {
    const CheckResult result = check(subject);
    if (subject.interrupt.requested()) return ExitCode::kLabFault;
    if (!result.faults.empty()) failed.emplace_back(name);
    Print(fmt::format("{:<6}{:<15}{}\n", result.faults.empty() ? "ok" : "FAIL", name, result.done) +
          Listed("", result.faults) + Listed("note: ", result.notes));
  }
  Print(failed.empty() ? "\nThe bridge passes every check.\n"
                       : "\nThe bridge fails: " + Join(failed) + ".\n");
  return failed.empty() ? ExitCode::kOk : ExitCode::kDeviceFault;
}

}  // namespace

ExitCode Certify(const RunOptions& options, const Interrupt& interrupt) {
  const Device device = UnitsOf(FindDevices(options.devices, options.device_file).at(0))[0];
  const CaseList cases = FindCases(options.paths.empty() ? Strings{"nightly"} : options.paths,
                                   options.selection, ShareFolder() / "cases");
  const double budget = options.budget.value_or(kDefaultBudget);
  const PoolEvents events{
      [](const DeviceRecord&, const UnitRecord& unit) { Print(DeviceLine(unit)); },
      [](const std::string& line) { Print(line + "\n"); }};
  Bench bench(device, {.retry = false}, interrupt, events);
  const Survey survey = TakeSurvey(cases, options.data, bench, budget / 2, interrupt);
  const DeviceRecord record = bench.pool().record();
  // Hardware may take only one worker, so this one ends before the checks start theirs.
  bench.pool().Rest();
  if (!record.unavailable.empty())
    Print(Cat(device.name, " is unavailable: ", record.unavailable, "\n"));
  if (!record.unavailable.empty() || !record.facts || interrupt.requested())
    return ExitCode::kLabFault;

  Summary summary;
  for (const Observation& seen : survey) summary.Add(seen.verdict.status);
  Print(fmt::format("\n{}{} of {} cases were tried: {} pass, and {} fail{}.\n\n",
                    SupportText(survey), survey.size(), cases.size(), summary[Status::kPass],
                    summary.device_faults(),
                    summary.device_faults() > 0 ? " (`oprig run` tells why)" : ""));
  constexpr double kLongestCheck = 20;
  const Subject subject{device,       *record.facts, interrupt,
                        options.data, survey,        std::min(budget / 8, kLongestCheck)};
  if (!Specimens(subject, 1).empty()) return RunChecks(subject);
  Print("The checks need a small graph that passes; a case that names a blob does not serve.\n");
  return summary.device_faults() > 0 ? ExitCode::kDeviceFault : ExitCode::kLabFault;
}

}  // namespace oprig
