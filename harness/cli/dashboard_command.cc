// The command that makes a site from reports.
#include <iostream>

#include "harness/cli/commands.h"
#include "harness/history/dashboard.h"
#include "harness/report/terminal_text.h"

namespace oprig {

void DeclareDashboard(Command& command) {
  auto& reports = command.Keep<std::vector<std::string>>();
  auto& out = command.Keep<std::filesystem::path>();
  command.Texts("REPORT", "", "A report.json, or a folder with reports in or below it", reports)
      .Required();
  command.Path("--out", "DIR", "The site. One that is there keeps its runs, and gains these", out)
      .Required();
  command.Examples(
      {"oprig dashboard reports/runs --out site", "oprig dashboard tonight --out site"});
  command.action = [&] {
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
