#include "harness/cases/digest.h"

#include <fcntl.h>
#include <xxhash.h>

#include <array>

#include "core/file_descriptor.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

uint64_t WithContents(uint64_t digest, const fs::path& file) {
  const FileDescriptor in(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 1 << 16> chunk;
  // A regular file gives less than is asked for only at its end.
  for (ssize_t count = chunk.size(); count == std::ssize(chunk);) {
    count = read(in.get(), chunk.data(), chunk.size());
    if (count > 0) digest = Digested(digest, {chunk.data(), static_cast<size_t>(count)});
  }
  return digest;
}

uint64_t DigestOfScalar(const Yaml& value) {
  const std::string& text = value.Text();
  const uint64_t digest = Digested(value.quoted() ? 1 : 0, text);
  if (text.find_first_of("./") == text.npos || value.TryNumber()) return digest;
  const fs::path file = value.where().file->parent_path() / text;
  std::error_code absent;
  return fs::is_regular_file(file, absent) ? WithContents(digest, file) : digest;
}

}  // namespace

uint64_t Digested(uint64_t digest, std::string_view text) {
  return XXH3_64bits_withSeed(text.data(), text.size(), digest);
}

uint64_t Digested(uint64_t digest, uint64_t number) {
  return XXH3_64bits_withSeed(&number, sizeof(number), digest);
}

uint64_t DigestOf(const Yaml& value) {
  if (value.IsScalar()) return DigestOfScalar(value);
  auto digest = static_cast<uint64_t>(value.kind());
  if (value.IsList()) {
    for (const Yaml& item : value.Items()) digest = Digested(digest, DigestOf(item));
  } else if (value.IsMap()) {
    for (const auto& [key, item] : value.Entries())
      digest = Digested(Digested(digest, key.Text()), DigestOf(item));
  }
  return digest;
}

uint64_t DigestOfFolder(const fs::path& folder) {
  // A sum, since a folder's entries come in any order.
  uint64_t sum = 0;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
           folder, fs::directory_options::skip_permission_denied, unreadable)) {
    const fs::path name = entry.path().lexically_relative(folder);
    if (!name.filename().native().starts_with('.') && entry.is_regular_file(unreadable))
      sum += WithContents(Digested(0, name.native()), entry.path());
  }
  return sum;
}

}  // namespace oprig
