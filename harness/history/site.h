// A site of several runs, and the index that it is made from.
#pragma once

#include <filesystem>
#include <functional>

#include "harness/history/database.h"

namespace oprig::history {

class Site {
 public:
  // With an empty path for `index`, it lasts only as long as this.
  Site(const std::filesystem::path& folder, const std::filesystem::path& index);

  // Returns whether the report was new. Only the head of one that is not is read. Throws
  // InvalidInput if it is damaged, and then nothing has changed.
  bool Add(const std::filesystem::path& path);

  // Adds again the reports of runs whose pieces are lost, and complains of those that are gone.
  void Restore(const std::function<void(const std::string&)>& complain);
  // How many runs have pieces and are not in the index, as when that was lost.
  int64_t Unindexed();

  // Compares the runs from the earliest new one on, and returns how many there are in all. A
  // command that is killed before this has ended leaves the work to the next.
  int64_t Publish();

 private:
  std::filesystem::path data_;
  Database index_;
};

}  // namespace oprig::history
