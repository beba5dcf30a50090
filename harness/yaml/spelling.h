// Names as people type them: `conv` or `CONV` for Conv, `max_pool` for MaxPool, `FP16` for fp16.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace oprig {

// Of ASCII letters alone, whatever the locale.
inline std::string LowerCase(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

// The op's own name if `word` differs from it only in case and underscores, and else `word`.
// `signatures` are the reference's, in the order of their names.
template <typename Signatures>
std::string RespelledOp(const std::string& word, const Signatures& signatures) {
  const auto name_of = [](const auto& signature) -> std::string_view { return signature.op->name; };
  if (std::ranges::binary_search(signatures, std::string_view(word), {}, name_of)) return word;
  std::string wanted = LowerCase(word);
  std::erase(wanted, '_');
  for (const auto& signature : signatures) {
    const std::string_view name = name_of(signature);
    if (name.size() == wanted.size() && LowerCase(std::string(name)) == wanted)
      return std::string(name);
  }
  return word;
}

}  // namespace oprig
