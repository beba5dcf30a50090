// Reading a file that the user named.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace oprig {

// Throws InvalidInput if it is no regular file, cannot be read, or has more than `max_size` bytes.
std::string ReadFile(const std::filesystem::path& path, uint64_t max_size = uint64_t{1} << 32);

}  // namespace oprig
