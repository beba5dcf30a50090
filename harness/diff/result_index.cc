#include "harness/diff/result_index.h"

#include <xxhash.h>

#include <algorithm>

namespace oprig {

uint64_t KeyOf(std::string_view case_id, std::string_view device) {
  return XXH3_64bits_withSeed(case_id.data(), case_id.size(),
                              XXH3_64bits(device.data(), device.size()));
}

ResultIndex::ResultIndex(const std::filesystem::path& report) : reader_(report) {
  reader_.ForEach([&](const Recorded& result, TextPlace place) {
    keys_.emplace_back(KeyOf(result.case_id, result.device), place);
  });
  std::ranges::sort(keys_, {}, &std::pair<uint64_t, TextPlace>::first);
}

std::optional<ResultIndex::Found> ResultIndex::Find(std::string_view case_id,
                                                    std::string_view device) const {
  for (const auto& entry : std::ranges::equal_range(keys_, KeyOf(case_id, device), {},
                                                    &std::pair<uint64_t, TextPlace>::first)) {
    Recorded result = reader_.At(entry.second);
    if (result.case_id == case_id && result.device == device)
      return Found{static_cast<size_t>(&entry - keys_.data()), std::move(result)};
  }
  return std::nullopt;
}

}  // namespace oprig
