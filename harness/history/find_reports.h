// Which reports a dashboard is to get, and in what order.
#pragma once

#include <filesystem>
#include <vector>

namespace oprig::history {

// `path` is a report, or a folder with reports in or below it. Throws InvalidInput.
std::vector<std::filesystem::path> ReportsIn(const std::filesystem::path& path);

// Leaves out the shards whose merged report is there too. Start times are to the second, so of runs
// that began in the same one, that whose report was written first comes first. Reports that cannot
// be read come last, for the caller to name.
std::vector<std::filesystem::path> InOrderOfTime(const std::vector<std::filesystem::path>& reports);

}  // namespace oprig::history
