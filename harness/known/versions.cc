#include "harness/known/versions.h"

#include <algorithm>

#include "core/error.h"

namespace oprig {
namespace {

constexpr const char* kDigits = "0123456789";

std::vector<double> NumbersIn(const std::string& text) {
  std::vector<double> numbers;
  for (size_t at = text.find_first_of(kDigits); at != text.npos;) {
    const size_t end = text.find_first_not_of(kDigits, at);
    numbers.push_back(std::strtod(text.substr(at, end - at).c_str(), nullptr));
    at = text.find_first_of(kDigits, end);
  }
  return numbers;
}

}  // namespace

VersionRange::VersionRange(const std::string& text) {
  std::istringstream parts(text + ",");
  for (std::string part; std::getline(parts, part, ',');) {
    std::erase(part, ' ');
    const size_t digit = std::min(part.find_first_of(kDigits), part.size());
    const std::string sign = part.substr(0, digit);
    const std::vector<std::string> signs = {"", "=", "==", "!=", "<", "<=", ">", ">="};
    Require(digit < part.size() && std::ranges::count(signs, sign) > 0 &&
                part.find_first_not_of(".0123456789", digit) == part.npos,
            "'", text,
            "' is no range of versions (write \"1.24\" or \">=1.20, <1.25\", in quotes)");
    const bool other = sign == "!=";
    bounds_.push_back({other || sign.starts_with('<'), !other && sign != "<" && sign != ">",
                       other || sign.starts_with('>'), NumbersIn(part)});
  }
}

bool VersionRange::Has(const std::string& version) const {
  const std::vector<double> all = NumbersIn(version);
  return std::ranges::all_of(bounds_, [&](const Bound& bound) {
    std::vector<double> numbers = all;
    numbers.resize(bound.numbers.size());
    if (all.empty()) return false;
    if (numbers == bound.numbers) return bound.equal;
    return numbers < bound.numbers ? bound.below : bound.above;
  });
}

}  // namespace oprig
