#include "harness/yaml/syntax_error.h"

#include <yaml-cpp/exceptions.h>

#include <algorithm>

#include "harness/yaml/look_alikes.h"

namespace oprig {
namespace {

namespace said = YAML::ErrorMsg;

// The quote that is left open is the last of its kind, and stands where a value starts.
size_t OpenQuote(std::string_view text) {
  size_t open = text.npos;
  for (const char quote : {'"', '\''}) {
    const size_t at = text.rfind(quote);
    if (at != text.npos && (at == 0 || std::string_view(" \n[{,").find(text[at - 1]) != text.npos))
      open = std::min(open, at);
  }
  return open;
}

std::string Advice(const YamlText& source, size_t offset, std::string_view complaint) {
  const auto is = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](auto start) { return complaint.starts_with(start); });
  };
  const std::string_view line = source.LineAt(offset);
  if (line.starts_with("```")) return " (remove Markdown's ``` lines)";
  if (line.find('\t') < line.find_first_not_of(" \t")) return " (indent with spaces, not tabs)";
  if (is({said::UNKNOWN_ANCHOR, said::ALIAS_NOT_FOUND, said::CHAR_IN_ALIAS}))
    return " (put a value that starts with * in quotes; an &anchor holds to the end of its "
           "document)";
  if (is({said::CHAR_IN_BLOCK, said::ZERO_INDENT_IN_BLOCK}))
    return " (put a value that starts with > or | in quotes)";
  if (is({said::INVALID_ESCAPE, said::INVALID_HEX, said::INVALID_UNICODE}))
    return " (put a value that has a \\ in single quotes, and write paths with /)";
  // A line that lacks its ': ' is noticed on the next.
  const size_t start = line.data() - source.text.data();
  for (const std::string_view suspect : {line, source.LineAt(start > 0 ? start - 1 : 0)}) {
    std::string remark = LookAlikeIn(suspect.substr(0, suspect.find('#')));
    if (!remark.empty()) return remark;
  }
  if (is({said::MAP_VALUE})) {
    return " (check the indentation and the space after each ':', also on the line before, and put "
           "a value that has ': ' in quotes)";
  }
  return " (check brackets, quotes and indentation)";
}

}  // namespace

void FailSyntax(const YamlText& source, const Location& where, size_t offset,
                const std::string& complaint) {
  const std::string& text = source.text;
  const size_t conflict = text.starts_with("<<<<<<< ") ? 0 : text.find("\n<<<<<<< ");
  if (conflict != text.npos)
    Yaml(source.At(conflict + 1)).Fail("a merge has left its conflict marks here");
  if (text.ends_with(std::string(8, '\0')))
    Yaml(where).Fail("the file ends in zero bytes, so it is damaged or is no text");
  if (complaint == said::EOF_IN_SCALAR) {
    const size_t open = OpenQuote(text);
    Yaml(open == text.npos ? where : source.At(open))
        .Fail(open == text.npos ? "a quote above is never closed" : "this quote is never closed");
  }
  Yaml(where).Fail(Cat("this is not valid YAML: ", complaint, Advice(source, offset, complaint)));
}

}  // namespace oprig
