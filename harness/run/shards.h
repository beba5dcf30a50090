// Splitting cases into shards that take about as long as each other.
#pragma once

#include "harness/cases/case_list.h"
#include "harness/report/report_reader.h"

namespace oprig {

// For each case, its shard from 0. A case weighs what it took in `earlier`, which may be null, and
// one that is not there weighs the mean. Every machine comes to the same.
std::vector<uint32_t> SplitIntoShards(const CaseList& cases, int count,
                                      const ReportReader* earlier);

// Finds a case by its id, in 4 bytes of memory for each.
class CasesById {
 public:
  explicit CasesById(const CaseList& cases);

  std::optional<size_t> Find(std::string_view id) const;
  // Indices of the cases, in the order of the hashes of their ids.
  const std::vector<uint32_t>& order() const { return order_; }

 private:
  const CaseList& cases_;
  std::vector<uint32_t> order_;
};

}  // namespace oprig
