// Few patterns for a set of case ids.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace oprig {

// The part of an id that the points of a sweep share: "conv/depthwise".
std::string_view EntryOf(std::string_view id);

// Patterns that match each of `wanted`, and no other of `all`. Both are ids of one entry.
std::vector<std::string> PatternsFor(const std::set<std::string>& wanted,
                                     const std::set<std::string>& all);

}  // namespace oprig
