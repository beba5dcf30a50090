// Hashes that tell whether two runs had the same cases.
#pragma once

#include <filesystem>

#include "harness/yaml/yaml.h"

namespace oprig {

// Each continues `digest`.
uint64_t Digested(uint64_t digest, std::string_view text);
uint64_t Digested(uint64_t digest, uint64_t number);

// With the contents of each file that a scalar names.
uint64_t DigestOf(const Yaml& value);

// Of the files in and below it, but for hidden ones.
uint64_t DigestOfFolder(const std::filesystem::path& folder);

}  // namespace oprig
