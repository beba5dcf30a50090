#include "harness/cases/globs.h"

#include <fnmatch.h>

#include <algorithm>

namespace oprig {

bool MatchesGlob(std::string_view pattern, std::string_view id) {
  std::string escaped;
  for (const char c : pattern) {
    if (c == '[' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return fnmatch(escaped.c_str(), std::string(id).c_str(), 0) == 0;
}

void GlobIndex::Add(const std::string& pattern, size_t value) {
  const size_t wildcard = pattern.find_first_of("*?");
  const size_t fixed = wildcard == pattern.npos ? pattern.size() : pattern.rfind('/', wildcard) + 1;
  patterns_.emplace(pattern.substr(0, fixed), std::pair(pattern, value));
}

std::vector<size_t> GlobIndex::Matches(std::string_view id) const {
  std::vector<size_t> values;
  if (patterns_.empty()) return values;
  for (size_t length = 0; length <= id.size(); ++length) {
    if (length > 0 && length < id.size() && id[length - 1] != '/') continue;
    for (auto [at, end] = patterns_.equal_range(id.substr(0, length)); at != end; ++at) {
      if (MatchesGlob(at->second.first, id)) values.push_back(at->second.second);
    }
  }
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

}  // namespace oprig
