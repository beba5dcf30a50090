// Entries of known issues for the failures in reports, for a person to review.
#pragma once

#include <string>
#include <vector>

namespace oprig {

// As YAML. With `known_too`, also for failures that were expected. Throws InvalidInput.
std::string DraftKnownIssues(const std::vector<std::string>& reports, bool known_too);

}  // namespace oprig
