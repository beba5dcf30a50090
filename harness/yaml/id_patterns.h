// Patterns of case ids, as files of devices and of known issues have them.
#pragma once

#include "harness/yaml/yaml.h"

namespace oprig {

// One or a list. In a [list] without quotes, YAML cuts an id at each of its commas, which is
// refused.
inline std::vector<std::string> ReadIdPatterns(const Yaml& list) {
  std::vector<std::string> patterns;
  for (const Yaml& item : list.Words()) {
    const std::string& text = patterns.emplace_back(item.Text());
    if (!item.quoted() && !text.starts_with('*') && text.find('=') < text.find('/'))
      item.Fail(Cat("'", text, "' is only a part of an id (put each pattern in quotes)"));
  }
  return patterns;
}

}  // namespace oprig
