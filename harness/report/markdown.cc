#include "harness/report/markdown.h"

#include "core/replace.h"
#include "core/text.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

// Code ends only at a run of backticks that is as long as the one that began it.
std::string FenceFor(std::string_view text, size_t least) {
  size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

}  // namespace

std::string MarkdownCode(std::string_view text) {
  if (text.empty()) return "";
  const std::string line = Replaced(Printable(text), "\n", " ");
  const std::string fence = FenceFor(line, 1);
  const char* padding = fence.size() > 1 ? " " : "";
  return Cat(fence, padding, line, padding, fence);
}

std::string MarkdownBlock(std::string_view text) {
  const std::string fence = FenceFor(text, 3);
  return Cat(fence, "text\n", Printable(text), text.ends_with('\n') ? "" : "\n", fence, "\n");
}

std::string MarkdownTable(const std::vector<std::vector<std::string>>& rows) {
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    // A table is cut into cells before any code in them is seen.
    for (const std::string& cell : row) text += "| " + Replaced(cell, "|", "\\|") + " ";
    text += "|\n";
    if (&row != rows.data()) continue;
    for (size_t i = 0; i < row.size(); ++i) text += "|---";
    text += "|\n";
  }
  return text;
}

}  // namespace oprig
