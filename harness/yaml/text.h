// The bytes of a YAML file, as yaml-cpp is given them.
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
  // Not decoded, which is yaml-cpp's job. Its offsets are those of UTF-8, so only there can a
  // message draw advice from these bytes.
  std::string text;
};

bool IsUtf8(std::string_view text);

}  // namespace oprig
