// A run's results in the index: put there in few columns, and read back for `oprig diff`'s rules.
#pragma once

#include "harness/history/database.h"
#include "harness/history/entry.h"

namespace oprig::history {

class ResultInserter {
 public:
  ResultInserter(Database& index, int64_t run);

  void Add(const Entry& entry);

 private:
  int64_t CaseNumber(const Entry& entry);

  int64_t run_;
  Statement find_case_, add_case_, add_result_, add_details_;
  // The results of a case come together.
  std::optional<std::string> last_case_;
  int64_t last_number_ = 0;
};

// The results of one device in one run, in the order of the cases' numbers.
class ResultCursor {
 public:
  ResultCursor(Database& index, int64_t run, const std::string& device);

  bool valid() const { return valid_; }
  void Advance() { valid_ = rows_.Next(); }
  int64_t case_number() const { return rows_.Whole(0); }
  std::string_view outcome() const { return rows_.Text(1); }
  // A plain result has only what Classify and Describe read of one.
  Recorded Read();

 private:
  Statement rows_, details_;
  bool valid_, more_details_;
};

}  // namespace oprig::history
