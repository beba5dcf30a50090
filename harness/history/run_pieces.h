// The pieces of a site that one report makes by itself, written as its results stream by.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/history/cells.h"
#include "harness/history/outline.h"

namespace oprig::history {

class RunPieces {
 public:
  // `folder` is to become the run's own in the data folder. Sets the outline's `shards`.
  RunPieces(const std::filesystem::path& folder, RunOutline& outline, int64_t results);

  void Add(const Entry& entry);
  // Adds the totals to the outline's devices.
  std::vector<Cell> Finish(const ReportHead& head);

 private:
  struct Shard {
    Piece rows, results;
    std::optional<std::string> last_id;
  };

  Piece Named(const std::string& name) const { return {folder_, outline_.key + "/" + name}; }

  std::filesystem::path folder_;
  RunOutline& outline_;
  std::vector<Shard> shards_;
  CellTotals totals_;
};

}  // namespace oprig::history
