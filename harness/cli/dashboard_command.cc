// The command that makes a site from reports.
#include <algorithm>
#include <iostream>

#include "core/error.h"
#include "harness/cli/commands.h"
#include "harness/history/dashboard.h"
#include "harness/history/find_reports.h"
#include "harness/history/pieces.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

// Whether it has a dashboard, and no reports.
bool IsSite(const std::filesystem::path& folder) {
  std::error_code absent;
  if (!std::filesystem::exists(folder / history::kDataFolder, absent)) return false;
  try {
    return history::ReportsIn(folder).empty();
  } catch (const InvalidInput&) {
    return true;
  }
}

}  // namespace

void DeclareDashboard(Command& command) {
  auto& reports = command.Keep<std::vector<std::string>>();
  auto& out = command.Keep<std::filesystem::path>();
  command.Texts("REPORT", "", "A report.json, or a folder with reports in or below it", reports)
      .Required();
  command.Path("--out", "DIR", "The site; one that exists keeps its runs", out).Required();
  command.Examples({"oprig run smoke --device onednn --out nights/monday",
                    "oprig run smoke --device onednn --out nights/tuesday",
                    "oprig dashboard nights --out site"});
  command.action = [&] {
    // `nights/*` names the site that oprig-nightly keeps among the nights, too.
    if (!std::ranges::all_of(reports, IsSite)) std::erase_if(reports, IsSite);
    const history::DashboardOutcome outcome =
        history::UpdateDashboard(reports, out, [](const std::string& complaint) {
          std::cerr << "Skipped " << Printable(complaint) << '\n';
        });
    if (outcome.unindexed > 0) {
      std::cerr << "The index lacks " << Counted(outcome.unindexed, "run")
                << " that the site had; give all the reports again.\n";
    }
    std::cout << "Runs: " << outcome.runs << ", of which " << outcome.added << " new\n"
              << "Dashboard: " << Printable(outcome.page.native()) << '\n';
    return outcome.skipped > 0 ? ExitCode::kInputFault : ExitCode::kOk;
  };
}

}  // namespace oprig
