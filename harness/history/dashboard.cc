#include "harness/history/dashboard.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/file_descriptor.h"
#include "harness/history/assets.h"
#include "harness/history/changes.h"
#include "harness/history/index.h"
#include "harness/history/night_pieces.h"
#include "harness/history/run_pieces.h"

namespace oprig::history {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIndex = "history.sqlite";
constexpr const char* kReport = "report.json";

// A folder that has a report stands for that alone: what is below it are its earlier attempts.
void FindReports(const fs::path& folder, std::vector<fs::path>& found) {
  if (fs::exists(folder / kReport)) return found.push_back(folder / kReport);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!entry.is_directory() || entry.path().filename() == kDataFolder) continue;
    // Links may lead in a circle.
    if (!entry.is_symlink() || fs::exists(entry.path() / kReport)) FindReports(entry, found);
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
  Require(!found.empty(), path.native(), ": there is no ", kReport, " in or below it");
  std::ranges::sort(found);
  return found;
}

// Returns the lock on the folder, which a second command waits for.
FileDescriptor Claim(const fs::path& out) {
  FileDescriptor lock;
  try {
    fs::create_directories(out);
    lock = FileDescriptor(CheckSystem(open(out.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), out));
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
  const bool foreign_data = taken(kDataFolder) && !taken(kIndex);
  Require(HasPage(out) || !(taken("index.html") || foreign_data),
          (out / (taken("index.html") ? "index.html" : kDataFolder)).native(),
          " is not part of a dashboard, and would be replaced (choose another --out)");
  return lock;
}

class Site {
 public:
  explicit Site(const fs::path& out) : data_(out / kDataFolder), index_(OpenIndex(out / kIndex)) {
    WritePage(out);
  }

  // Returns whether it was new. Only the head of one that is not is read.
  bool Add(const fs::path& report) {
    Source source(report);
    RunOutline outline = source.outline();
    const fs::path folder = data_ / outline.key;
    // A resumed run has written a second report, which took longer.
    const bool have = index_
                          .Whole(R"(SELECT 1 FROM runs WHERE key = ?1 AND
                                    (seconds > ?2 OR seconds = ?2 AND bytes = ?3))",
                                 outline.key, source.facts().seconds, source.facts().bytes)
                          .has_value();
    if (have && fs::exists(folder / "cells.js")) return false;
    const fs::path staging = data_ / ".partial";
    fs::remove_all(staging);
    try {
      index_.Transaction([&] {
        RunInserter inserter(index_, source);
        RunPieces pieces(staging, outline, source.facts().results);
        source.ForEach([&](const Entry& entry) {
          inserter.Add(entry);
          pieces.Add(entry);
        });
        inserter.Finish(outline, pieces.Finish(source.head()));
        fs::remove_all(folder);
      });
    } catch (...) {
      std::error_code ignored;
      fs::remove_all(staging, ignored);
      throw;
    }
    fs::rename(staging, folder);
    return true;
  }

  // Compares the runs from the earliest new one on, and returns how many there are in all. A
  // command that is killed here leaves the work to the next.
  int64_t Publish() {
    std::vector<RunOutline> runs = ReadOutlines(index_);
    const auto first_new = std::ranges::find_if(runs, [&](const RunOutline& run) {
      return index_.Whole("SELECT compared FROM runs WHERE id = ?", run.number) == 0;
    });
    std::set<int64_t> blocks;
    for (const RunOutline& run : runs) {
      const int64_t block = run.number / kRunsInBlock;
      if (!fs::exists(data_ / "nights" / Cat(block, "-totals.js"))) blocks.insert(block);
    }
    index_.Transaction([&] {
      for (auto run = first_new; run != runs.end(); ++run) {
        CompareRun(index_, *run, {runs.begin(), run});
        fs::create_directory(data_ / run->key);
        WriteChangePieces(index_, *run, data_);
        blocks.insert(run->number / kRunsInBlock);
      }
      for (const int64_t block : blocks) WriteBlockPieces(index_, block, data_);
      WriteOutline(data_, runs, true);
    });
    return std::ssize(runs);
  }

 private:
  fs::path data_;
  Database index_;
};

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
    Site site(out);
    for (const std::string& path : reports) {
      attempt([&] {
        for (const fs::path& report : ReportsIn(path))
          attempt([&] { outcome.added += site.Add(report) ? 1 : 0; });
      });
    }
    outcome.runs = site.Publish();
  } catch (const DatabaseError& error) {
    const std::string message = Cat((out / kIndex).native(), ": ", error.what());
    Require(!error.damaged, message, " (remove it, and give all the reports again)");
    throw std::runtime_error(message);
  }
  return outcome;
}

}  // namespace oprig::history
