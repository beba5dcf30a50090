// The dashboard of one run, which is left beside its report.
#pragma once

#include <filesystem>

namespace oprig::history {

// Writes it and prints its path, or else prints why not: the report stands without it. If the run
// had a baseline, the page has that run too, and says what changed.
void LeavePage(const std::filesystem::path& report);

}  // namespace oprig::history
