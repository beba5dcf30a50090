#include "harness/known/patterns.h"

#include <map>

#include "core/text.h"

namespace oprig {
namespace {

// "a/b/C=3,k=5" is ("a/b/C=", "3"), ("k=", "5"). A comma that no key follows is part of a value.
std::vector<std::pair<std::string, std::string>> PairsOf(const std::string& id) {
  std::vector<std::pair<std::string, std::string>> pairs;
  std::istringstream parts(id);
  for (std::string part; std::getline(parts, part, ',');) {
    const size_t equals = part.find('=');
    if (equals != part.npos || pairs.empty()) {
      pairs.emplace_back(part.substr(0, equals + 1), part.substr(equals + 1));
    } else {
      pairs.back().second += "," + part;
    }
  }
  return pairs;
}

// With `*` for the values that are `free`.
std::string Loosened(const std::string& id, const std::vector<bool>& free) {
  std::string pattern;
  size_t i = 0;
  for (const auto& [key, value] : PairsOf(id)) {
    pattern.append(i == 0 ? "" : ",").append(key).append(i < free.size() && free[i] ? "*" : value);
    ++i;
  }
  return pattern;
}

// How many ids, and how many that are not wanted, each pattern of one form matches.
struct Matched {
  size_t all = 0;
  size_t others = 0;
};

}  // namespace

std::string_view EntryOf(std::string_view id) {
  const size_t equals = id.find('=');
  return equals == id.npos ? id : id.substr(0, id.rfind('/', equals));
}

std::vector<std::string> PatternsFor(const std::set<std::string>& wanted,
                                     const std::set<std::string>& all) {
  if (wanted.size() == all.size() && all.size() > 1) return {Cat(EntryOf(*all.begin()), "/*")};
  std::map<std::vector<bool>, std::map<std::string, Matched>> forms;
  const auto matched = [&](const std::string& id, const std::vector<bool>& free) {
    const auto [form, fresh] = forms.try_emplace(free);
    for (auto other = all.begin(); fresh && other != all.end(); ++other) {
      Matched& counts = form->second[Loosened(*other, free)];
      ++counts.all;
      counts.others += wanted.contains(*other) ? 0 : 1;
    }
    return form->second[Loosened(id, free)];
  };
  // Each value in turn is set free, if that takes in more of the wanted and no others.
  std::set<std::string> patterns;
  for (const std::string& id : wanted) {
    std::vector<bool> free(PairsOf(id).size());
    size_t covered = 1;
    for (auto&& value : free) {
      value = true;
      const Matched counts = matched(id, free);
      value = counts.others == 0 && counts.all > covered;
      if (value) covered = counts.all;
    }
    patterns.insert(Loosened(id, free));
  }
  return {patterns.begin(), patterns.end()};
}

}  // namespace oprig
