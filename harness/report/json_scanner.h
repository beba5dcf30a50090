// Steps through a JSON file that is too large to hold, a value at a time. It finds where a value
// ends, and leaves the rest to a parser.
#pragma once

#include <cstdint>
#include <string>

namespace oprig {

// Its methods throw InvalidInput. What they return lasts until the next call.
class JsonScanner {
 public:
  JsonScanner(int file, uint64_t offset) : file_(file), start_(offset) {}

  // These pass over white space first.
  bool Accept(char mark);
  void Expect(char mark);
  std::string_view Value();
  bool AtEnd();

  // With its end, if it has one. Empty at the end of the file.
  std::string_view Line();

  // In the file, of the next byte.
  uint64_t offset() const { return start_ + at_; }

 private:
  // Whether `count` bytes from `at_` on are in the buffer, after reading more if need be.
  bool Has(size_t count) { return at_ + count <= buffer_.size() || Fill(count); }
  bool Fill(size_t count);
  std::string_view Take(size_t count);

  int file_;
  uint64_t start_;
  std::string buffer_;
  size_t at_ = 0;
};

}  // namespace oprig
