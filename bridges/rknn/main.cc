// Starts the Python bridge in the toolkit's own environment, with the network cut off.
#include <unistd.h>

#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>
#include <vector>

#include "bridges/sdk/offline.h"
#include "core/file_descriptor.h"

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  try {
    const fs::path folder =
        fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/oprig/rknn";
    const fs::path python = folder / "environment/bin/python";
    oprig::sdk::ForbidNetwork();
    // The toolkit needs old versions of numpy and protobuf, which no package of the user's or of
    // the working folder may hide.
    oprig::CheckSystem(setenv("PYTHONPATH", folder.c_str(), 1), "setting PYTHONPATH");
    oprig::CheckSystem(setenv("PYTHONSAFEPATH", "1", 1), "setting PYTHONSAFEPATH");
    std::vector<const char*> command = {python.c_str(), "-s", "-B", "-m", "oprig_rknn"};
    // With the null pointer that ends them.
    command.insert(command.end(), argv + 1, argv + argc + 1);
    oprig::CheckSystem(
        execv(python.c_str(), const_cast<char**>(command.data())),
        "run scripts/add-bridge.sh rknn, or install PyPI's rknn-toolkit2, for " + python.string());
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return EXIT_FAILURE;
}
