#include "harness/report/page_folder.h"

#include <fstream>

#include "core/text.h"

namespace oprig {

namespace fs = std::filesystem;

bool HasPage(const fs::path& folder) {
  // How reports/dashboard/index.html begins.
  constexpr std::string_view kMark = "<!doctype html><!-- Written by oprig,";
  std::error_code absent;
  if (!fs::is_regular_file(folder / "index.html", absent)) return false;
  std::string start(kMark.size(), '\0');
  std::ifstream(folder / "index.html").read(start.data(), std::ssize(start));
  return start == kMark;
}

fs::path PageFolder(const fs::path& folder) {
  for (int n = 1;; ++n) {
    fs::path page = folder / (n == 1 ? "page" : Cat("page-", n));
    if (!fs::exists(fs::symlink_status(page)) || (HasPage(page) && !fs::exists(page / kIndexFile)))
      return page;
  }
}

}  // namespace oprig
