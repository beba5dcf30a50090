// From the bytes of a YAML file to text that yaml-cpp reads right.
#pragma once

#include <string>
#include <string_view>

#include "harness/yaml/yaml.h"

namespace oprig {

inline constexpr uint64_t kMaxYamlBytes = 64 << 20;

struct YamlText {
  // Throws InvalidInput.
  explicit YamlText(const std::filesystem::path& path);

  // Of a byte of `text`.
  Location At(size_t offset) const;
  // The line that has this byte, without its end.
  std::string_view LineAt(size_t offset) const;

  std::shared_ptr<const std::filesystem::path> file;
  // With LF alone for line ends, and no byte-order marks. UTF-16 and UTF-32 have become UTF-8.
  // Other bytes are as they were, since a comment may be in any encoding.
  std::string text;
};

bool IsUtf8(std::string_view text);

}  // namespace oprig
