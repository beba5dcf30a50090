#include "harness/yaml/text.h"

#include <simdjson.h>

#include <algorithm>

#include "core/file.h"

namespace oprig {
namespace {

// Files that were joined have one at the start of each, and yaml-cpp counts none in its offsets.
void DropByteOrderMarks(std::string& text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  if (text.find(kMark) == text.npos) return;
  size_t kept = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if ((kept == 0 || text[kept - 1] == '\n') && text.compare(at, kMark.size(), kMark) == 0) {
      at += kMark.size() - 1;
    } else {
      text[kept++] = text[at];
    }
  }
  text.resize(kept);
}

}  // namespace

YamlText::YamlText(const std::filesystem::path& path)
    : file(std::make_shared<const std::filesystem::path>(path)),
      text(ReadFile(path, kMaxYamlBytes)) {
  // yaml-cpp ends no line at a CR alone. Among zero bytes, one may be half a character.
  if (text.find('\0') == text.npos) {
    for (size_t at = text.find('\r'); at != text.npos; at = text.find('\r', at + 1)) {
      if (text[at + 1] != '\n') text[at] = '\n';
    }
  }
  DropByteOrderMarks(text);
}

Location YamlText::At(size_t offset) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  return {file, static_cast<int>(std::ranges::count(before, '\n') + 1),
          static_cast<int>(before.size() - (before.rfind('\n') + 1) + 1)};
}

std::string_view YamlText::LineAt(size_t offset) const {
  const std::string_view all = text;
  const std::string_view rest = all.substr(all.substr(0, offset).rfind('\n') + 1);
  return rest.substr(0, rest.find('\n'));
}

bool IsUtf8(std::string_view text) {
  const auto ascii = [](unsigned char c) { return c < 0x80; };
  return std::ranges::all_of(text, ascii) || simdjson::validate_utf8(text);
}

}  // namespace oprig
