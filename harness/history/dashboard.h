// `oprig dashboard`: adds reports to a folder that holds an index and the site made from it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace oprig::history {

struct DashboardOutcome {
  std::filesystem::path page;
  int64_t runs = 0;
  int64_t added = 0;
  int64_t skipped = 0;
  // Runs that the site had and no longer shows, since its index was lost.
  int64_t unindexed = 0;
};

// Each of `reports` is a report, or a folder with reports in or below it. One that cannot be read
// is skipped, and `complain` is told why. Throws InvalidInput if `out` cannot be used.
DashboardOutcome UpdateDashboard(const std::vector<std::string>& reports,
                                 const std::filesystem::path& out,
                                 const std::function<void(const std::string&)>& complain);

}  // namespace oprig::history
