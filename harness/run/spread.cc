#include "harness/run/spread.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "harness/cases/digest.h"

namespace oprig {

std::vector<uint32_t> Spread(const CaseList& cases, uint64_t seed) {
  std::vector<uint32_t> order(cases.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](size_t i) { return Digested(seed, cases.place(i).hash); });

  // How many points of its entry come before a case, and how many entries of its op before that.
  using Turn = std::pair<uint32_t, uint32_t>;
  std::vector<Turn> turns(cases.size());
  std::map<uint32_t, std::map<uint32_t, Turn>> next;
  for (const size_t i : order) {
    auto& entries = next[cases.place(i).op];
    Turn& turn = entries.try_emplace(cases.place(i).source, 0, entries.size()).first->second;
    turns[i] = turn;
    ++turn.first;
  }
  std::ranges::stable_sort(order, {}, [&](size_t i) { return turns[i]; });
  return order;
}

}  // namespace oprig
