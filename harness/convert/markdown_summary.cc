// A page of Markdown that says how a run went. It stays within what CI systems will show.
#include "bridges/sdk/messages.h"
#include "harness/convert/formats.h"
#include "harness/diff/output.h"
#include "harness/report/markdown.h"
#include "harness/report/tally.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

constexpr size_t kMostRows = 50;

std::string Headline(const RunRecord& run, int64_t unexpected) {
  if (run.exit_code == ExitCode::kOk) return "nothing unexpected";
  if (run.exit_code == ExitCode::kInputFault) return "the command or a case is at fault";
  if (run.exit_code == ExitCode::kLabFault) return "the lab is at fault";
  return unexpected > 0 ? Counted(unexpected, "unexpected result")
                        : Counted(run.regressions, "regression");
}

std::string DeviceTable(const ReportReader& report, Tally& tally) {
  std::vector<Strings> rows = {{"Device", "Runtime", "Evidence", "Results"}};
  for (const DeviceRecord& device : report.head().devices) {
    const std::optional<DeviceFacts>& facts = device.facts;
    rows.push_back(
        {MarkdownCode(device.name),
         MarkdownCode(facts ? facts->runtime + " " + facts->version : device.unavailable),
         facts ? std::string(sdk::Name(facts->evidence)) : "", Counts(tally.of(device.name))});
  }
  return rows.size() > 1 ? MarkdownTable(rows) : Counts(tally.all()) + "\n";
}

}  // namespace

void WriteMarkdownSummary(const ReportReader& report, const ReportComparison* changes,
                          std::ostream& out) {
  RunRecord run = report.head().run;
  if (changes != nullptr && changes->regressions() > 0 && run.exit_code != ExitCode::kInputFault) {
    run.regressions = changes->regressions();
    run.exit_code = ExitCode::kDeviceFault;
  }
  Tally tally(report.DeviceNames());
  std::vector<Strings> failures = {{"Status", "Case", "Diagnosis"}};
  report.ForEach([&](const Recorded& result, TextPlace) {
    tally.Add(result);
    if (result.expected || result.status == Status::kUnavailable || failures.size() > kMostRows)
      return;
    failures.push_back({std::string(Name(result.status)), MarkdownCode(CaseOnDevice(result)),
                        MarkdownCode(Join(result.diagnosis, "; "))});
  });
  const int64_t unexpected = tally.all().unexpected() - tally.all()[Status::kUnavailable];
  out << "## oprig: " << Headline(run, unexpected) << "\n\n"
      << Counted(tally.all().total(), "result") << " in " << Duration(run.seconds) << ", with seed "
      << run.seed << (run.interrupted ? "; the run was interrupted." : ".");
  for (const auto& [name, value] : run.labels) out << ' ' << MarkdownCode(Cat(name, "=", value));
  if (!run.error.empty()) out << "\n\n" << MarkdownCode(run.error);
  out << "\n\n" << DeviceTable(report, tally);
  const Strings remarks = tally.Remarks(report.head().devices);
  for (size_t i = 0; i < std::min(remarks.size(), kMostRows); ++i)
    out << (i == 0 ? "\n- " : "- ") << MarkdownCode(remarks[i]) << '\n';
  if (unexpected > 0) out << "\n### Unexpected\n\n" << MarkdownTable(failures);
  if (const int64_t more = unexpected + 1 - std::ssize(failures); more > 0)
    out << "\nAnd " << more << " more.\n";

  if (changes != nullptr) WriteMarkdown(*changes, kUsualMostChanges, out << '\n');

  std::vector<Strings> ops = tally.OpRows();
  for (size_t i = 1; i < ops[0].size(); ++i) ops[0][i] = MarkdownCode(ops[0][i]);
  for (size_t i = 1; i < ops.size(); ++i) ops[i][0] = MarkdownCode(ops[i][0]);
  out << "\n<details><summary>By op</summary>\n\n" << MarkdownTable(ops) << "\n</details>\n";
}

}  // namespace oprig
