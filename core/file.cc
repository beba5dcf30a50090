#include "core/file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "core/error.h"
#include "core/file_descriptor.h"

namespace oprig {

std::string ReadFile(const std::filesystem::path& path, uint64_t max_size) {
  const auto check = [&](bool fine, int error) {
    if (fine) return;
    throw InvalidInput(
        Cat("cannot read ", path.native(), ": ", std::generic_category().message(error)));
  };
  // Without O_NONBLOCK, a pipe that has no writer would never open.
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat facts {};
  const bool opened = file.get() >= 0 && fstat(file.get(), &facts) == 0;
  check(opened, errno);
  check(S_ISREG(facts.st_mode), S_ISDIR(facts.st_mode) ? EISDIR : ENOTSUP);
  Require(std::cmp_less_equal(facts.st_size, max_size), path.native(), " is above the limit of ",
          max_size >> 20, " MiB");
  std::string bytes(facts.st_size, '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(file.get(), &bytes[done], bytes.size() - done));
    check(count > 0, count < 0 ? errno : EIO);
    done += count;
  }
  return bytes;
}

}  // namespace oprig
