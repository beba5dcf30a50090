#include "harness/history/site.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "harness/history/assets.h"
#include "harness/history/changes.h"
#include "harness/history/index.h"
#include "harness/history/night_pieces.h"
#include "harness/history/results_table.h"
#include "harness/history/run_pieces.h"
#include "harness/history/source.h"

namespace oprig::history {
namespace {

namespace fs = std::filesystem;

bool HasPieces(const fs::path& folder) { return fs::exists(folder / "cells.js"); }

}  // namespace

Site::Site(const fs::path& folder, const fs::path& index)
    : data_(folder / kDataFolder), index_(OpenIndex(index)) {
  WritePage(folder);
}

bool Site::Add(const fs::path& path) {
  const ReportReader report(path);
  RunOutline outline = OutlineOf(report);
  const fs::path folder = data_ / outline.key;
  if (RecogniseReport(index_, report, outline) && HasPieces(folder)) return false;
  const fs::path staging = data_ / ".partial";
  fs::remove_all(staging);
  try {
    index_.Transaction([&] {
      RunPieces pieces(staging, outline, report.head().summary.total());
      outline.number = BeginRun(index_, report, outline);
      ResultInserter inserter(index_, outline.number);
      ForEachEntry(report, [&](const Entry& entry) {
        inserter.Add(entry);
        pieces.Add(entry);
      });
      EndRun(index_, report.head(), outline, pieces.Finish(report.head()));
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

void Site::Restore(const std::function<void(const std::string&)>& complain) {
  for (const RunOutline& run : ReadOutlines(index_)) {
    if (HasPieces(data_ / run.key)) continue;
    try {
      const fs::path report = ReportOf(index_, run.number);
      Require(OutlineOf(ReportReader(report)).key == run.key, report.native(),
              " is now of another run");
      Add(report);
    } catch (const InvalidInput& error) {
      complain(Cat("the run of ", run.started,
                   ", whose data the site has lost (give its report again): ", error.what()));
    }
  }
}

int64_t Site::Unindexed() {
  return std::count_if(fs::directory_iterator(data_), {}, [&](const fs::directory_entry& entry) {
    const std::string key = entry.path().filename();
    return !key.starts_with('.') && HasPieces(entry) &&
           !index_.Whole("SELECT 1 FROM runs WHERE key = ?", key);
  });
}

int64_t Site::Publish() {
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

}  // namespace oprig::history
