// Telling the dashboard pages that oprig wrote from files of the user's.
#pragma once

#include <filesystem>

namespace oprig {

// What `oprig dashboard` keeps beside its page. The page of one run has none.
inline constexpr const char* kIndexFile = "history.sqlite";

// Whether `folder` has an index.html of oprig's.
bool HasPage(const std::filesystem::path& folder);

// Where the page of the run in `folder` is, or is to go: `page`, or `page-2` and so on if that name
// is the user's.
std::filesystem::path PageFolder(const std::filesystem::path& folder);

}  // namespace oprig
