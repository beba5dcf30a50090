// Text on its way to a terminal or a shell.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace oprig {

// With control characters written as \x1b and so on, so that a log cannot drive the terminal.
// Line ends stay.
std::string Printable(std::string_view text);

inline std::string FirstLine(std::string_view text) {
  return std::string(text.substr(0, text.find('\n')));
}

// As one word of a POSIX shell.
std::string ShellQuoted(std::string_view word);

// Rows in aligned columns, each row ended.
std::string Table(const std::vector<std::vector<std::string>>& rows);

// "0.4 s", "12 s", "3 min 20 s", "2 h 05 min".
std::string Duration(double seconds);

// With three digits: "41.5 us", "1.2 ms".
std::string ShortTime(double seconds);

// "1 case", "2 cases".
std::string Counted(int64_t count, std::string_view noun);

// As a line for a POSIX shell.
std::string CommandLine(std::vector<std::string> words);

}  // namespace oprig
