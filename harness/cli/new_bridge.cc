#include "harness/cli/new_bridge.h"

#include <algorithm>
#include <fstream>

#include "core/error.h"
#include "core/file.h"
#include "core/replace.h"
#include "harness/launch/installation.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

void Instantiate(const fs::path& source, const std::string& name, const fs::path& folder) {
  const fs::path prefix = ShareFolder().parent_path().parent_path();
  const fs::path target = folder / source.filename();
  std::ofstream file(target);
  file << Replaced(Replaced(ReadFile(source), "@NAME@", name), "@PREFIX@", prefix.native());
  Require(file.flush().good(), "cannot write ", target.native());
}

}  // namespace

std::string NewBridge(const NewBridgeOptions& options, std::string program) {
  const std::string& name = options.name;
  const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  Require(!name.empty() && name[0] != '-' && std::ranges::all_of(name, plain),
          "a bridge's name has letters, digits, '_' and '-', unlike '", name,
          "' (--out says where it goes)");
  const fs::path folder = options.out.empty() ? fs::path(name) : options.out;
  std::error_code error;
  Require(!fs::exists(folder, error) || (fs::is_directory(folder) && fs::is_empty(folder)),
          folder.native(), " is there already (choose another name, or --out)");
  fs::create_directories(folder, error);
  Require(!error, "cannot make ", folder.native(), ": ", error.message());
  const fs::path templates = ShareFolder() / "templates";
  Instantiate(templates / "cases.yaml", name, folder);
  for (const fs::directory_entry& file :
       fs::directory_iterator(templates / (options.python ? "python" : "cpp"))) {
    if (file.is_regular_file()) Instantiate(file.path(), name, folder);
  }

  if (program.find('/') != std::string::npos) program = fs::absolute(program).lexically_normal();
  const std::string oprig = "  " + ShellQuoted(program);
  const std::string device = " --devices devices.yaml --device " + name + "\n";
  return Cat("Wrote ", folder.native(),
             options.python ? ", which needs numpy in the python3 that devices.yaml names" : "",
             ". Next:\n  cd ", ShellQuoted(folder.native()), "\n",
             options.python ? "" : "  cmake -B build && cmake --build build\n", oprig,
             " run cases.yaml", device, oprig, " certify", device);
}

}  // namespace oprig
