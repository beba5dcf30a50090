// README.md: the fault in Markdown, to paste into a vendor's tracker.
#pragma once

#include "harness/export/exhibit.h"

namespace oprig {

// `runtime` is the script's. Ids, names and logs stand only in code spans and code blocks.
std::string BugReport(const Exhibit& exhibit, std::string_view runtime);

}  // namespace oprig
