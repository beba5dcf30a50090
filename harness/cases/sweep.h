// The expansion of a case's `sweep`, `let` and `where` into the points that it is run at.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/yaml/yaml.h"

namespace oprig {

inline constexpr int64_t kMaxSweepPoints = 1'000'000;

class SweepPoint {
 public:
  // "C=3,k=5", or empty without a sweep.
  std::string label;

  // Throws LocatedError if the name is taken.
  void Bind(const Yaml& name, Yaml value);
  const Yaml* Find(std::string_view name) const;
  std::vector<std::string> Names() const;

  // `value` with each `$name` replaced. Throws LocatedError.
  Yaml Substitute(const Yaml& value, int depth = 0) const;

 private:
  std::vector<Yaml::Entry> bindings_;
};

// Calls `visit` for each point that passes `where`; the last key of the sweep varies fastest.
// Throws LocatedError.
void ExpandSweep(const Yaml& entry, const std::function<void(SweepPoint)>& visit);

}  // namespace oprig
