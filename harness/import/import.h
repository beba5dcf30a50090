// `oprig import`: the layers of a model as cases.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace oprig {

struct ImportOptions {
  // How the user names this program.
  std::string program = "oprig";
  std::filesystem::path model;
  // Empty for a folder here that is named after the model.
  std::filesystem::path out;
  // Each is NAME=VALUE: a named dimension's size, an input's shape, or the file of its data.
  std::vector<std::string> dims;
  std::vector<std::string> shapes;
  std::vector<std::string> inputs;
  bool weights = false;
  bool skip_invalid = false;
};

// Returns what to tell the user. Throws InvalidInput, and then leaves nothing behind.
std::string Import(const ImportOptions& options);

}  // namespace oprig
