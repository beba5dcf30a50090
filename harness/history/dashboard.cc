#include "harness/history/dashboard.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "core/error.h"
#include "harness/history/pieces.h"
#include "harness/history/site.h"
#include "harness/report/output_file.h"
#include "harness/report/page_folder.h"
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

// Returns the lock on the folder, which a second command waits for.
FileDescriptor Claim(const fs::path& out) {
  FileDescriptor lock;
  try {
    fs::create_directories(out);
    lock = OpenFile(out, O_RDONLY | O_DIRECTORY);
    CheckSystem(access(out.c_str(), W_OK), out);
  } catch (const std::system_error& error) {
    throw InvalidInput(Cat("cannot write a dashboard in ", out.native(), ": ",
                           error.code().message(), " (choose another --out)"));
  }
  // Some network file systems have no such lock, and there the index's own has to do.
  flock(lock.get(), LOCK_EX);
  const auto taken = [&](std::string_view name) {
    return fs::exists(fs::symlink_status(out / name));
  };
  // Whoever has lost the page may still have the index, which OpenIndex checks.
  const bool foreign_data = taken(kDataFolder) && !taken(kIndexFile);
  Require(HasPage(out) || !(taken("index.html") || foreign_data),
          (out / (taken("index.html") ? "index.html" : kDataFolder)).native(),
          " is not part of a dashboard, and would be replaced (choose another --out)");
  return lock;
}

}  // namespace

DashboardOutcome UpdateDashboard(const std::vector<std::string>& reports, const fs::path& out,
                                 const std::function<void(const std::string&)>& complain) {
  const FileDescriptor lock = Claim(out);
  DashboardOutcome outcome{out / "index.html"};
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const InvalidInput& error) {
      ++outcome.skipped;
      complain(error.what());
    }
  };
  try {
    Site site(out, out / kIndexFile);
    for (const std::string& path : reports) {
      attempt([&] {
        for (const fs::path& report : ReportsIn(path))
          attempt([&] { outcome.added += site.Add(report) ? 1 : 0; });
      });
    }
    outcome.runs = site.Publish();
  } catch (const DatabaseError& error) {
    const std::string message = Cat((out / kIndexFile).native(), ": ", error.what());
    Require(!error.damaged, message, " (remove it, and give all the reports again)");
    throw std::runtime_error(message);
  }
  return outcome;
}

}  // namespace oprig::history
