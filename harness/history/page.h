// The dashboard of one run, which is left beside its report. It has no index.
#pragma once

#include <filesystem>

namespace oprig::history {

// Writes it in the folder `page` beside the report, or in `page-2` and so on if that is the
// user's, and returns the path of its index.html.
std::filesystem::path WritePageBeside(const std::filesystem::path& report);

// Moves such a page, if there is one in `folder`, into the folder `to`.
void MovePage(const std::filesystem::path& folder, const std::filesystem::path& to);

}  // namespace oprig::history
