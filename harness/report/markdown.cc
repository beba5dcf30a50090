#include "harness/report/markdown.h"

#include "core/replace.h"
#include "core/text.h"
#include "harness/report/terminal_text.h"

namespace oprig {

std::string MarkdownCode(std::string_view text) {
  if (text.empty()) return "";
  const std::string line = Replaced(Printable(text), "\n", " ");
  std::string fence = "`";
  while (line.find(fence) != line.npos) fence += '`';
  const char* padding = fence.size() > 1 ? " " : "";
  return Cat(fence, padding, line, padding, fence);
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
