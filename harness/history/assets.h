// The page itself, which is built into the program: reports/dashboard, and Debian's Chart.js.
#pragma once

#include <filesystem>

namespace oprig::history {

// Writes index.html in `folder`, and the scripts and styles in its data folder.
void WritePage(const std::filesystem::path& folder);

}  // namespace oprig::history
