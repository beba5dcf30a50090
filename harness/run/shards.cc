#include "harness/run/shards.h"

#include <algorithm>
#include <numeric>
#include <queue>

namespace oprig {
namespace {

// In microseconds, so that sums are exact.
std::vector<int64_t> WeightsOf(const CasesById& cases, const ReportReader* earlier) {
  std::vector<int64_t> weights(cases.order().size());
  if (earlier != nullptr) {
    earlier->ForEach([&](const Recorded& result, TextPlace) {
      if (result.status == Status::kSkipped || result.status == Status::kUnavailable) return;
      if (const std::optional<size_t> index = cases.Find(result.case_id))
        weights[*index] +=
            1 + static_cast<int64_t>(std::clamp(result.total_seconds, 0.0, 1e6) * 1e6);
    });
  }
  const int64_t timed = std::ssize(weights) - std::ranges::count(weights, 0);
  const int64_t sum = std::accumulate(weights.begin(), weights.end(), int64_t{0});
  std::ranges::replace(weights, 0, timed > 0 ? sum / timed : 1);
  return weights;
}

}  // namespace

CasesById::CasesById(const CaseList& cases) : cases_(cases), order_(cases.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::sort(order_, {}, [&](uint32_t i) { return std::pair(cases.place(i).hash, i); });
}

std::optional<size_t> CasesById::Find(std::string_view id) const {
  const auto same = std::ranges::equal_range(order_, HashOfId(id), {},
                                             [&](uint32_t i) { return cases_.place(i).hash; });
  for (const uint32_t index : same) {
    if (same.size() == 1 || cases_[index].id == id) return index;
  }
  return std::nullopt;
}

// The heaviest case that is left goes to the lightest shard. Cases of equal weight come in the
// order of their hashes, so that no shard gets all the large points of a sweep.
std::vector<uint32_t> SplitIntoShards(const CaseList& cases, int count,
                                      const ReportReader* earlier) {
  const CasesById by_id(cases);
  const std::vector<int64_t> weights = WeightsOf(by_id, earlier);
  std::vector<uint32_t> order = by_id.order();
  std::ranges::stable_sort(order, std::greater(), [&](uint32_t i) { return weights[i]; });
  using Load = std::pair<int64_t, uint32_t>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (int shard = 0; shard < count; ++shard) loads.emplace(0, shard);
  std::vector<uint32_t> shards(cases.size());
  for (const uint32_t index : order) {
    const auto [load, shard] = loads.top();
    loads.pop();
    loads.emplace(load + weights[index], shards[index] = shard);
  }
  return shards;
}

}  // namespace oprig
