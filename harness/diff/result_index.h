// Finding a report's result by its case and device, in 24 bytes of memory for each.
#pragma once

#include "harness/report/report_reader.h"

namespace oprig {

uint64_t KeyOf(std::string_view case_id, std::string_view device);

// Throws InvalidInput, as the reader does. Any thread may use it.
class ResultIndex {
 public:
  explicit ResultIndex(const std::filesystem::path& report);

  const ReportReader& reader() const { return reader_; }
  size_t size() const { return keys_.size(); }
  TextPlace place(size_t number) const { return keys_[number].second; }

  struct Found {
    // Below `size()`.
    size_t number;
    Recorded result;
  };
  std::optional<Found> Find(std::string_view case_id, std::string_view device) const;

 private:
  ReportReader reader_;
  std::vector<std::pair<uint64_t, TextPlace>> keys_;
};

}  // namespace oprig
