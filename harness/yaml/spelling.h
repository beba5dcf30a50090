// Names as people type them: `conv` or `CONV` for Conv, `max_pool` for MaxPool, `FP16` for fp16.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace oprig {

// Of ASCII letters alone, whatever the locale.
inline std::string LowerCase(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

// The one of `names` that differs from `word` only in case and underscores, and else `word`. They
// are in order, and have no underscores.
inline std::string_view Respelled(const std::string& word,
                                  std::span<const std::string_view> names) {
  if (std::ranges::binary_search(names, std::string_view(word))) return word;
  std::string wanted = LowerCase(word);
  std::erase(wanted, '_');
  for (const std::string_view name : names) {
    if (name.size() == wanted.size() && LowerCase(std::string(name)) == wanted) return name;
  }
  return word;
}

}  // namespace oprig
