#include "core/text.h"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace oprig {
namespace {

bool SameLetter(char a, char b) {
  return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

// Edits between two words, where case is free and a swap of neighbours counts once.
size_t Distance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> old(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replace = old[j - 1] + (SameLetter(a[i - 1], b[j - 1]) ? 0 : 1);
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && SameLetter(a[i - 1], b[j - 2]) && SameLetter(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string Suggest(std::string_view word, const std::vector<std::string>& known) {
  constexpr size_t kLongestList = 16;
  constexpr size_t kLongestWord = 200;
  const std::string* best = nullptr;
  size_t least = word.size() / 3 + 1;
  for (const std::string& candidate : known) {
    if (word.size() > kLongestWord) break;
    if (const size_t distance = Distance(word, candidate); distance < least) {
      least = distance;
      best = &candidate;
    }
  }
  if (best != nullptr) return Cat(" (did you mean '", *best, "'?)");
  if (known.empty() || known.size() > kLongestList) return "";
  return Cat(" (known: ", Join(known), ")");
}

}  // namespace oprig
