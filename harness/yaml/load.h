// Reads a YAML file. On top of yaml-cpp's parser, it refuses doubled keys and merges `<<`.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/yaml/yaml.h"

namespace oprig {

inline constexpr int kMaxYamlDepth = 64;

// The file's documents, without the empty ones. Keys at the top that start with 'x-' or '.' are
// there to hold anchors, and are left out. Throws InvalidInput.
std::vector<Yaml> LoadYaml(const std::filesystem::path& path);

}  // namespace oprig
