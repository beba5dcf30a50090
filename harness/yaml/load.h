// Reads a YAML file. On top of yaml-cpp's parser, it refuses doubled keys and merges `<<`.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/yaml/yaml.h"

namespace oprig {

inline constexpr uint64_t kMaxYamlBytes = 64 << 20;
inline constexpr int kMaxYamlDepth = 64;
// Counted with aliases written out.
inline constexpr int64_t kMaxYamlValues = 20'000'000;

// The file's documents, without the empty ones. Throws InvalidInput.
std::vector<Yaml> LoadYaml(const std::filesystem::path& path);

}  // namespace oprig
