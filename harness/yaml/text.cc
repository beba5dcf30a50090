#include "harness/yaml/text.h"

#include <iconv.h>

#include <algorithm>
#include <cstring>

#include "core/file.h"

namespace oprig {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// By the table in section 5.2 of the YAML specification. Null for UTF-8.
const char* WideEncodingOf(std::string_view bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\0\0"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.substr(1, 3) == "\0\0\0"sv) return "UTF-32LE";
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == 0) return "UTF-16BE";
  return bytes.starts_with("\xFF\xFE") || bytes[1] == 0 ? "UTF-16LE" : nullptr;
}

// Nothing if the bytes are not in that encoding.
std::optional<std::string> ToUtf8(std::string_view bytes, const char* encoding) {
  // A character takes half as many bytes again at most.
  std::string text(bytes.size() + bytes.size() / 2, '\0');
  iconv_t converter = iconv_open("UTF-8", encoding);
  Require(reinterpret_cast<intptr_t>(converter) != -1, "this system cannot read ", encoding,
          " (save the file as UTF-8)");
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

// yaml-cpp takes no CR alone. Files that were joined have a mark at the start of each.
void UnifyLines(std::string& text) {
  if (text.find('\r') == text.npos && text.find(kByteOrderMark) == text.npos) return;
  size_t kept = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = std::string_view(text).substr(at);
    if ((kept == 0 || text[kept - 1] == '\n') && rest.starts_with(kByteOrderMark)) {
      at += kByteOrderMark.size() - 1;
    } else if (!rest.starts_with("\r\n")) {
      text[kept++] = rest[0] == '\r' ? '\n' : rest[0];
    }
  }
  text.resize(kept);
}

}  // namespace

YamlText::YamlText(const std::filesystem::path& path)
    : file(std::make_shared<const std::filesystem::path>(path)),
      text(ReadFile(path, kMaxYamlBytes)) {
  if (const char* encoding = WideEncodingOf(text)) {
    std::optional<std::string> narrow = ToUtf8(text, encoding);
    if (!narrow)
      Yaml(At(0)).Fail(Cat("this starts as ", encoding, ", but is damaged or is no text"));
    text = std::move(*narrow);
  }
  UnifyLines(text);
  // yaml-cpp takes these two for an escape and for the end of the file.
  if (const size_t at = std::min(text.find('\0'), text.find('\4')); at != text.npos) {
    Yaml(At(at)).Fail(
        Cat("there is a byte ", int{text[at]}, " here, so the file is damaged or is no text"));
  }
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
  return std::ranges::all_of(text, ascii) || ToUtf8(text, "UTF-8");
}

}  // namespace oprig
