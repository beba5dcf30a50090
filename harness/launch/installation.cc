#include "harness/launch/installation.h"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cstdlib>
#include <set>
#include <sstream>

#include "core/file.h"
#include "core/replace.h"
#include "reference/registry.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

// The program may be a user's test, but the reference is always in the installation: in oprig
// itself, in lib/, or in lib/glibc-hwcaps/LEVEL/.
fs::path Prefix() {
  static const fs::path prefix = [] {
    Dl_info unused{};
    link_map* file = nullptr;
    dladdr1(reinterpret_cast<void*>(&reference::AllSignatures), &unused,
            reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP);
    const bool is_program = file == nullptr || *file->l_name == '\0';
    const fs::path above =
        fs::canonical(is_program ? "/proc/self/exe" : file->l_name).parent_path().parent_path();
    return above.filename() == "glibc-hwcaps" ? above.parent_path().parent_path() : above;
  }();
  return prefix;
}

// Its first line says how to build the bridge, and its second what the bridge needs to run.
fs::path NoteOn(const std::string& bridge) { return ShareFolder() / "bridges" / (bridge + ".txt"); }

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
  const fs::path note = NoteOn(bridge);
  if (!fs::exists(note)) return std::nullopt;
  const std::string advice = ReadFile(note);
  return Device{.name = bridge,
                .missing = "the bridge was not built: " + advice.substr(0, advice.find('\n'))};
}

std::string MissingRuntime(const Device& device, std::string_view log) {
  // The loader's words, which it does not translate.
  const size_t end = log.find(": error while loading shared libraries");
  const size_t start = log.rfind(kBridgePrefix, end);
  if (end == std::string_view::npos || start == std::string_view::npos) return "";
  const std::string bridge(log.substr(start, end - start).substr(kBridgePrefix.size()));
  // The note says nothing of a board's bridge.
  const fs::path program = FindProgram(device.command.at(0));
  std::error_code absent;
  if (!fs::equivalent(program.parent_path(), Prefix() / "bin", absent) ||
      !fs::is_regular_file(NoteOn(bridge), absent))
    return "";
  std::istringstream note(ReadFile(NoteOn(bridge)));
  std::string advice;
  std::getline(std::getline(note, advice), advice);
  if (advice.empty()) return "";
  return "its runtime is missing (" + Replaced(advice, "<prefix>", Prefix().native()) + ")";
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
