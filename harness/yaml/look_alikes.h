// Characters that come with text pasted from a page or a word processor, and pass for plain ones.
#pragma once

#include <string>
#include <string_view>

namespace oprig {

// What to append to a complaint about `text`: a remark on the first of them, or nothing.
std::string LookAlikeIn(std::string_view text);

// Whether it starts with what looks like a quote, or starts or ends with what looks like a space.
// YAML keeps those as a part of the value.
bool HasFalseEdge(std::string_view text);

}  // namespace oprig
