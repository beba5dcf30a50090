#include "core/file.h"

#include <cstring>
#include <fstream>

#include "core/error.h"

namespace oprig {

std::string ReadFile(const std::filesystem::path& path, uint64_t max_size) {
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(path, error);
  if (error) throw InvalidInput(Cat("cannot read ", path.string(), ": ", error.message()));
  Require(size <= max_size, path.native(), " is above the limit of ", max_size >> 20, " MiB");
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InvalidInput(Cat("cannot read ", path.string(), ": ", std::strerror(errno)));
  }
  return bytes;
}

}  // namespace oprig
