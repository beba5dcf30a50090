#include "harness/history/dashboard.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <iterator>

#include "core/error.h"
#include "harness/history/find_reports.h"
#include "harness/history/pieces.h"
#include "harness/history/site.h"
#include "harness/report/output_file.h"
#include "harness/report/page_folder.h"

namespace oprig::history {
namespace {

namespace fs = std::filesystem;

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
  DashboardOutcome outcome{out / "index.html"};
  const auto skip = [&](const std::string& why) {
    ++outcome.skipped;
    complain(why);
  };
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const InvalidInput& error) {
      skip(error.what());
    }
  };
  std::vector<fs::path> found;
  for (const std::string& path : reports)
    attempt([&] { std::ranges::copy(ReportsIn(path), std::back_inserter(found)); });
  Require(!found.empty() || HasPage(out), "there is no report to make a dashboard of");
  const FileDescriptor lock = Claim(out);
  try {
    Site site(out, out / kIndexFile);
    for (const fs::path& report : InOrderOfTime(found))
      attempt([&] { outcome.added += site.Add(report) ? 1 : 0; });
    site.Restore(skip);
    outcome.unindexed = site.Unindexed();
    outcome.runs = site.Publish();
  } catch (const DatabaseError& error) {
    const std::string message = Cat((out / kIndexFile).native(), ": ", error.what());
    Require(!error.damaged, message, " (remove it, and give all the reports again)");
    throw std::runtime_error(message);
  }
  return outcome;
}

}  // namespace oprig::history
