#include "harness/history/find_reports.h"

#include <algorithm>

#include "core/error.h"
#include "harness/history/pieces.h"
#include "harness/report/report_reader.h"

namespace oprig::history {
namespace {

namespace fs = std::filesystem;

// A folder that has a report stands for that alone: what is below it are its earlier attempts.
void FindReports(const fs::path& folder, std::vector<fs::path>& found) {
  if (fs::exists(folder / kReportFile) || fs::exists(folder / kUnfinishedFile))
    return found.push_back(folder / kReportFile);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!entry.is_directory() || entry.path().filename() == kDataFolder) continue;
    // Links may lead in a circle.
    if (!entry.is_symlink() || fs::exists(entry.path() / kReportFile)) FindReports(entry, found);
  }
}

struct Found {
  fs::path path;
  fs::file_time_type written;
  RunRecord run;
  std::vector<std::string> devices;
};

Found Examined(const fs::path& path) {
  std::error_code absent;
  Found found{path, fs::last_write_time(path, absent)};
  try {
    const ReportReader report(path);
    found.run = report.head().run;
    found.devices = report.DeviceNames();
  } catch (const InvalidInput&) {
    found.run.started = std::chrono::system_clock::time_point::max();
    found.written = {};
  }
  return found;
}

// A merged report does not name its parts, but it spans them, and has their paths and devices.
bool IsPartOf(const Found& shard, const Found& whole) {
  const auto among = [](const auto& some, const auto& all) {
    return std::ranges::all_of(some, [&](const auto& x) { return std::ranges::count(all, x) > 0; });
  };
  const double since = std::chrono::duration<double>(shard.run.started - whole.run.started).count();
  return since >= 0 && since <= whole.run.seconds && among(shard.run.paths, whole.run.paths) &&
         among(shard.devices, whole.devices) && Disagreement(whole.run, shard.run, false).empty();
}

}  // namespace

std::vector<fs::path> ReportsIn(const fs::path& path) {
  std::vector<fs::path> found;
  try {
    if (!fs::is_directory(path)) return {path};
    FindReports(path, found);
  } catch (const fs::filesystem_error& error) {
    throw InvalidInput(Cat(error.path1().native(), ": ", error.code().message()));
  }
  Require(!found.empty(), path.native(), ": there is no ", kReportFile, " in or below it");
  std::ranges::sort(found);
  return found;
}

std::vector<fs::path> InOrderOfTime(const std::vector<fs::path>& reports) {
  std::vector<Found> all(reports.size());
  std::ranges::transform(reports, all.begin(), Examined);
  std::ranges::stable_sort(all, {},
                           [](const Found& f) { return std::pair(f.run.started, f.written); });
  std::vector<const Found*> merged;
  for (const Found& found : all) {
    if (found.run.digests.contains("merged")) merged.push_back(&found);
  }
  std::vector<fs::path> ordered;
  for (const Found& found : all) {
    const auto holds = [&](const Found* whole) { return IsPartOf(found, *whole); };
    if (!found.run.shard || std::ranges::none_of(merged, holds)) ordered.push_back(found.path);
  }
  return ordered;
}

}  // namespace oprig::history
