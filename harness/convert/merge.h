// One report from the shards of a run, or from runs of other cases or devices.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/report/exit_code.h"

namespace oprig {

// Prints the totals, and returns the exit code of the whole. A missing shard makes that at least 3,
// and is named in the report. Throws InvalidInput, before it writes, if the reports overlap or
// cannot be parts of one run.
ExitCode Merge(const std::vector<std::string>& paths, const std::filesystem::path& out);

}  // namespace oprig
