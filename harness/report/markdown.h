// Text on its way into Markdown.
#pragma once

#include <string>
#include <vector>

namespace oprig {

// As code on one line, in which nothing is markup, a link or a mention, even in a table.
std::string MarkdownCode(std::string_view text);

// As a fenced block, which nothing in the text can end.
std::string MarkdownBlock(std::string_view text);

// The first row is the heading. The cells are Markdown.
std::string MarkdownTable(const std::vector<std::vector<std::string>>& rows);

}  // namespace oprig
