#include "harness/history/page.h"

#include <iostream>

#include "core/error.h"
#include "harness/history/assets.h"
#include "harness/history/run_pieces.h"
#include "harness/history/site.h"
#include "harness/history/source.h"
#include "harness/report/page_folder.h"
#include "harness/report/terminal_text.h"

namespace oprig::history {
namespace {

namespace fs = std::filesystem;

void WriteAlone(const ReportReader& report, const fs::path& folder) {
  WritePage(folder);
  RunOutline outline = OutlineOf(report);
  RunPieces pieces(folder / kDataFolder / outline.key, outline, report.head().summary.total());
  ForEachEntry(report, [&](const Entry& entry) { pieces.Add(entry); });
  pieces.Finish(report.head());
  WriteOutline(folder / kDataFolder, {&outline, 1}, false);
}

// Returns false if the baseline has gone, or has given its place to this very report.
bool WriteWithBaseline(const ReportReader& report, const fs::path& folder) {
  const RunRecord& run = report.head().run;
  const fs::path baseline = run.Locate(run.baseline);
  try {
    const ReportHead earlier = ReportReader(baseline).head();
    if (earlier.run.id == run.id || earlier.run.started > run.started) return false;
    Site site(folder, {});
    site.Add(baseline);
    site.Add(report.path());
    site.Publish();
    return true;
  } catch (const InvalidInput&) {
    return false;
  }
}

}  // namespace

void LeavePage(const fs::path& report) {
  try {
    const ReportReader reader(report);
    const fs::path folder = PageFolder(report.parent_path());
    fs::remove_all(folder / kDataFolder);
    if (reader.head().run.baseline.empty() || !WriteWithBaseline(reader, folder))
      WriteAlone(reader, folder);
    std::cout << "Page: " << Printable((folder / "index.html").native()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << "The report has no page: " << Printable(error.what()) << '\n';
  }
}

}  // namespace oprig::history
