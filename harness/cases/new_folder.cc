#include "harness/cases/new_folder.h"

#include <cstring>
#include <fstream>
#include <ranges>

#include "core/error.h"

namespace oprig {

namespace fs = std::filesystem;

std::string PlainName(std::string_view text) {
  constexpr size_t kMost = 100;
  std::string name;
  for (const char c : text.substr(text.size() - std::min(text.size(), kMost))) {
    const bool word = std::isalnum(static_cast<unsigned char>(c)) != 0;
    // A name that starts with '.' is hidden, and one that starts with '-' is an option.
    if (name.empty() && !word) continue;
    const bool plain = word || std::string_view(".=,-").find(c) != std::string_view::npos;
    name += plain ? c : (c == '/' ? '.' : '_');
  }
  return name.empty() ? "unnamed" : name;
}

NewFolder::NewFolder(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  Require(!fs::exists(fs::symlink_status(path_, error)) ||
              (fs::is_directory(path_, error) && fs::is_empty(path_, error)),
          path_.native(), " is there already (--out takes a new folder, or an empty one)");
}

NewFolder::~NewFolder() {
  std::error_code ignored;
  for (const fs::path& path : std::views::reverse(made_)) fs::remove(path, ignored);
}

void NewFolder::MakeFolders(const fs::path& folder) {
  std::error_code error;
  if (folder.empty() || fs::is_directory(folder, error)) return;
  MakeFolders(folder.parent_path());
  if (fs::create_directory(folder, error)) made_.push_back(folder);
  Require(!error, "cannot make ", folder.native(), ": ", error.message());
}

void NewFolder::Write(const fs::path& relative, std::string_view bytes) {
  const fs::path path = path_ / relative;
  MakeFolders(path.parent_path());
  made_.push_back(path);
  if (!(std::ofstream(path, std::ios::binary) << bytes).flush())
    throw InvalidInput(Cat("cannot write ", path.native(), ": ", std::strerror(errno)));
}

}  // namespace oprig
