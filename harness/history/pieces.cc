#include "harness/history/pieces.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "harness/report/output_file.h"

namespace oprig::history {
namespace {

namespace fs = std::filesystem;

fs::path Partial(const fs::path& file) {
  return file.parent_path() / ("." + file.filename().native() + ".partial");
}

}  // namespace

// FNV-1a, which is three lines in the page too. Its low bits mix badly.
size_t ShardOf(std::string_view text, size_t shards) {
  uint32_t hash = 0x811C9DC5;
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 0x01000193;
  return (hash >> 8) % shards;
}

void ReplaceFile(const fs::path& file, std::string_view text) {
  GrowingFile(Partial(file), O_TRUNC).Append(text);
  fs::rename(Partial(file), file);
}

Piece::Piece(const fs::path& folder, std::string name)
    : file_(folder / (fs::path(name).filename().native() + ".js")), name_(std::move(name)) {}

void Piece::Add(std::string_view json) {
  constexpr size_t kMostHeld = 16 << 10;
  if (items_.size() + json.size() >= kMostHeld && !items_.empty()) Flush();
  if (!items_.empty()) items_ += ",\n";
  items_ += json;
}

void Piece::Flush() {
  GrowingFile(Partial(file_), begun_ ? 0 : O_TRUNC)
      .Append("oprig(\"" + name_ + "\", [\n" + items_ + "]);\n");
  begun_ = true;
  items_.clear();
}

void Piece::Close() {
  Flush();
  fs::rename(Partial(file_), file_);
}

void WriteValue(sdk::JsonWriter& json, double number) {
  // The largest numbers would round to Inf.
  constexpr double kLargest = 1e308;
  if (std::isnan(number)) return json.Raw("null");
  std::array<char, 16> text{};
  const char* end = std::to_chars(text.begin(), text.end(), std::clamp(number, -kLargest, kLargest),
                                  std::chars_format::general, 4)
                        .ptr;
  json.Raw({text.data(), end});
}

}  // namespace oprig::history
