#include "harness/history/page.h"

#include "core/text.h"
#include "harness/history/assets.h"
#include "harness/history/run_pieces.h"
#include "harness/history/source.h"

namespace oprig::history {
namespace {

namespace fs = std::filesystem;

// The first of the page's names that is free or has a page. A dashboard with an index is the user's.
fs::path PageFolder(const fs::path& parent) {
  for (int n = 1;; ++n) {
    fs::path folder = parent / (n == 1 ? "page" : Cat("page-", n));
    if (!fs::exists(fs::symlink_status(folder))) return folder;
    if (HasPage(folder) && !fs::exists(folder / "history.sqlite")) return folder;
  }
}

}  // namespace

fs::path WritePageBeside(const fs::path& report) {
  Source source(report);
  const fs::path folder = PageFolder(report.parent_path());
  const fs::path data = folder / kDataFolder;
  fs::remove_all(data);
  WritePage(folder);
  RunOutline outline = source.outline();
  RunPieces pieces(data / outline.key, outline, source.facts().results);
  source.ForEach([&](const Entry& entry) { pieces.Add(entry); });
  pieces.Finish(source.head());
  WriteOutline(data, {&outline, 1}, false);
  return folder / "index.html";
}

void MovePage(const fs::path& folder, const fs::path& to) {
  if (const fs::path page = PageFolder(folder); fs::exists(page)) fs::rename(page, to / "page");
}

}  // namespace oprig::history
