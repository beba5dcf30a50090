#include "harness/launch/installation.h"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <set>
#include <sstream>

#include "core/file.h"
#include "reference/registry.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

// The program may be a user's test, but the reference is always in the installation's lib/.
fs::path Prefix() {
  static const fs::path prefix = [] {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&reference::AllSignatures), &library);
    return fs::canonical(library.dli_fname).parent_path().parent_path();
  }();
  return prefix;
}

std::vector<fs::path> SearchFolders() {
  std::vector<fs::path> folders;
  std::istringstream path(ProgramSearchPath());
  for (std::string folder; std::getline(path, folder, ':');) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

bool CanRun(const fs::path& file) {
  return access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file);
}

}  // namespace

fs::path ShareFolder() { return Prefix() / "share" / "oprig"; }

std::string ProgramSearchPath() {
  const char* path = std::getenv("PATH");
  return (Prefix() / "bin").string() + ":" + (path != nullptr ? path : "/usr/bin:/bin");
}

fs::path FindProgram(const std::string& name) {
  if (name.find('/') != std::string::npos) return CanRun(name) ? name : "";
  for (const fs::path& folder : SearchFolders()) {
    if (CanRun(folder / name)) return folder / name;
  }
  return {};
}

std::optional<Device> BridgeDevice(const std::string& bridge) {
  const std::string program = Cat(kBridgePrefix, bridge);
  if (const fs::path found = FindProgram(program); !found.empty())
    return Device{bridge, {found.string()}};
  const fs::path note = ShareFolder() / "bridges" / (bridge + ".txt");
  if (!fs::exists(note)) return std::nullopt;
  const std::string advice = ReadFile(note);
  return Device{.name = bridge,
                .missing = "the bridge was not built: " + advice.substr(0, advice.find('\n'))};
}

std::vector<std::string> BridgeNames() {
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::path& folder : SearchFolders()) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      const std::string file = entry.path().filename();
      if (file.starts_with(kBridgePrefix) && CanRun(entry.path()))
        names.insert(file.substr(kBridgePrefix.size()));
    }
  }
  for (const fs::directory_entry& note :
       fs::directory_iterator(ShareFolder() / "bridges", ignored)) {
    names.insert(note.path().stem());
  }
  return {names.begin(), names.end()};
}

}  // namespace oprig
