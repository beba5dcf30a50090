// The SQLite index of a dashboard: its tables, and putting a run in them.
#pragma once

#include <filesystem>
#include <map>

#include "harness/history/database.h"
#include "harness/history/outline.h"
#include "harness/history/source.h"

namespace oprig::history {

// Makes the tables if the file is new. Throws InvalidInput if it is another program's, or another
// version's.
Database OpenIndex(const std::filesystem::path& file);

// In order of time.
std::vector<RunOutline> ReadOutlines(Database& index);

// Adds one run, or replaces the one with its key, within the caller's transaction. The run is left
// to be compared.
class RunInserter {
 public:
  RunInserter(Database& index, const Source& source);

  void Add(const Entry& entry);
  void Finish(const RunOutline& outline, std::span<const Cell> cells);

 private:
  int64_t CaseNumber(const Entry& entry);

  Database& index_;
  const Source& source_;
  int64_t run_;
  Statement find_case_, add_case_, add_result_;
  // The results of a case come together.
  std::optional<std::string> last_case_;
  int64_t last_number_ = 0;
};

}  // namespace oprig::history
