#include "harness/report/json_scanner.h"

#include <algorithm>

#include "core/error.h"
#include "core/file_descriptor.h"

namespace oprig {
namespace {

// It reads as much again as it has read, within these.
constexpr size_t kLeastChunk = 8 << 10;
constexpr size_t kMostChunk = 256 << 10;
constexpr size_t kLargestValue = 64 << 20;

bool IsSpace(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

}  // namespace

bool JsonScanner::Fill(size_t count) {
  Require(count <= kLargestValue, "one value has over ", kLargestValue >> 20, " MiB");
  start_ += at_;
  buffer_.erase(0, std::exchange(at_, 0));
  const size_t held = buffer_.size();
  const size_t chunk = std::clamp<size_t>(start_ + held, kLeastChunk, kMostChunk);
  buffer_.resize(held + chunk);
  const ssize_t read = pread(file_, &buffer_[held], chunk, static_cast<off_t>(start_ + held));
  if (read < 0) throw InvalidInput(std::generic_category().message(errno));
  buffer_.resize(held + read);
  return count <= buffer_.size();
}

std::string_view JsonScanner::Take(size_t count) {
  return std::string_view(buffer_).substr(std::exchange(at_, at_ + count), count);
}

bool JsonScanner::AtEnd() {
  while (Has(1) && IsSpace(buffer_[at_])) ++at_;
  return !Has(1);
}

bool JsonScanner::Accept(char mark) {
  if (AtEnd() || buffer_[at_] != mark) return false;
  ++at_;
  return true;
}

void JsonScanner::Expect(char mark) {
  Require(!AtEnd(), "it ends early");
  Require(Accept(mark), "byte ", offset(), " should be '", mark, "'");
}

std::string_view JsonScanner::Value() {
  AtEnd();
  int depth = 0;
  bool quoted = false;
  for (size_t size = 0; Has(size + 1); ++size) {
    const char c = buffer_[at_ + size];
    if (quoted) {
      quoted = c != '"';
      size += c == '\\' ? 1 : 0;
    } else if (c == '"') {
      quoted = true;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (depth > 0) {
      depth -= c == '}' || c == ']' ? 1 : 0;
    } else if (c == ',' || c == ':' || c == '}' || c == ']' || IsSpace(c)) {
      return Take(size);
    }
  }
  throw InvalidInput("it ends early");
}

std::string_view JsonScanner::Line() {
  size_t searched = 0;
  while (Has(searched + 1)) {
    const size_t end = buffer_.find('\n', at_ + searched);
    if (end != std::string::npos) return Take(end + 1 - at_);
    searched = buffer_.size() - at_;
  }
  return Take(searched);
}

}  // namespace oprig
