// A range of a runtime's versions, such as ">=1.20, <1.25".
#pragma once

#include <string>
#include <vector>

namespace oprig {

class VersionRange {
 public:
  // Has every version.
  VersionRange() = default;
  // Throws InvalidInput.
  explicit VersionRange(const std::string& text);

  // A bound is compared with as many of the version's numbers as it has, so 1.24 stands for 1.24.2
  // too. A version without a number is in no range that has a bound.
  bool Has(const std::string& version) const;
  bool unbounded() const { return bounds_.empty(); }

 private:
  struct Bound {
    // Whether a version may be below it, equal to it, and above it.
    bool below;
    bool equal;
    bool above;
    std::vector<double> numbers;
  };

  std::vector<Bound> bounds_;
};

}  // namespace oprig
