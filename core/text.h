// Building messages, for code that may use the standard library alone.
#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace oprig {

template <typename... Parts>
std::string Cat(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return std::move(out).str();
}

template <typename Range>
std::string Join(const Range& items, std::string_view separator = ", ") {
  std::ostringstream out;
  std::string_view before;
  for (const auto& item : items) {
    out << before << item;
    before = separator;
  }
  return std::move(out).str();
}

// What to append to a complaint about `word`: " (did you mean 'strides'?)" if one of `known` is
// close, else a short list of them, else nothing.
std::string Suggest(std::string_view word, const std::vector<std::string>& known);

}  // namespace oprig
