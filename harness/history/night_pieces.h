// The pieces of a site that come from the index, since they span runs.
#pragma once

#include <filesystem>

#include "harness/history/database.h"
#include "harness/history/outline.h"

namespace oprig::history {

// The run's news, changes and failures.
void WriteChangePieces(Database& index, const RunOutline& run,
                       const std::filesystem::path& data_folder);

// All pieces of one block under nights/.
void WriteBlockPieces(Database& index, int64_t block, const std::filesystem::path& data_folder);

}  // namespace oprig::history
