#include "harness/yaml/look_alikes.h"

#include <algorithm>
#include <array>

#include "core/text.h"

namespace oprig {
namespace {

struct LookAlike {
  // In UTF-8: the character, or what a block of them starts with.
  std::string_view bytes;
  std::string_view name;
  // What to type in its place.
  std::string_view plain;
};

constexpr std::string_view kSpace = "a plain space";
constexpr std::string_view kNothing = "nothing";
constexpr std::string_view kQuote = "a straight quote";

constexpr std::array<LookAlike, 15> kLookAlikes = {{
    {"\u00A0", "a no-break space", kSpace},
    {"\u202F", "a narrow no-break space", kSpace},
    {"\u3000", "an ideographic space", kSpace},
    {"\u200B", "a zero-width space", kNothing},
    {"\uFEFF", "a byte-order mark", kNothing},
    {"\u2018", "a curly quote", kQuote},
    {"\u2019", "a curly quote", kQuote},
    {"\u201C", "a curly quote", kQuote},
    {"\u201D", "a curly quote", kQuote},
    {"\u201E", "a low quote", kQuote},
    {"\u2013", "an en dash", "'-'"},
    {"\u2212", "a typographic minus", "'-'"},
    {"\u00D7", "a multiplication sign", "'*', or a list"},
    {"\xEF\xBC", "a full-width character", "the ASCII one"},
    {"\xEF\xBD", "a full-width character", "the ASCII one"},
}};

}  // namespace

std::string LookAlikeIn(std::string_view text) {
  const LookAlike& first =
      *std::ranges::min_element(kLookAlikes, {}, [&](const auto& c) { return text.find(c.bytes); });
  if (text.find(first.bytes) == text.npos) return "";
  return Cat(" (there is ", first.name, " here; type ", first.plain, " in its place)");
}

bool HasFalseEdge(std::string_view text) {
  if (text.empty() || ((text.front() | text.back()) & 0x80) == 0) return false;
  return std::ranges::any_of(kLookAlikes, [&](const LookAlike& c) {
    const bool blank = c.plain == kSpace || c.plain == kNothing;
    return ((blank || c.plain == kQuote) && text.starts_with(c.bytes)) ||
           (blank && text.ends_with(c.bytes));
  });
}

}  // namespace oprig
