// Patterns of case ids. `*` stands for any text and `?` for one byte; all else stands for itself.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace oprig {

bool MatchesGlob(std::string_view pattern, std::string_view id);

// Many patterns, of which only those that begin as an id does are tried on it.
class GlobIndex {
 public:
  void Add(const std::string& pattern, size_t value);
  // The values of the patterns that match, in order and each once.
  std::vector<size_t> Matches(std::string_view id) const;

 private:
  // By the pattern itself if it has no wildcard, or else up to the last '/' before the first.
  std::multimap<std::string, std::pair<std::string, size_t>, std::less<>> patterns_;
};

}  // namespace oprig
