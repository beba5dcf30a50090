#include "reference/indexing/ngrams.h"

#include <algorithm>

#include "core/error.h"

namespace oprig::reference {

NgramPool::NgramPool(const Ints& items, const Ints& starts) {
  Require(!starts.empty() && starts.front() == 0 && std::ranges::is_sorted(starts) &&
              starts.back() <= std::ssize(items),
          "'ngram_counts' must rise from 0 to at most the pool's length, ", items.size());
  for (int64_t n = 1; n <= std::ssize(starts); ++n) {
    const int64_t end = n < std::ssize(starts) ? starts[n] : std::ssize(items);
    Require((end - starts[n - 1]) % n == 0, "'ngram_counts' gives the ", n, "-grams ",
            end - starts[n - 1], " items, which is no multiple of ", n);
    for (int64_t at = starts[n - 1]; at < end; at += n) {
      Add({items.begin() + at, items.begin() + at + n});
    }
  }
}

void NgramPool::Add(Ints gram) {
  int64_t node = 0;
  for (const int64_t item : gram) {
    node = children_.try_emplace({node, item}, std::ssize(children_) + 1).first->second;
  }
  nodes_.push_back(node);
  grams_.push_back(std::move(gram));
}

Ints NgramPool::Count(std::span<const int64_t> sequence, const Search& search) const {
  const int64_t size = std::ssize(sequence);
  const int64_t max_skip = search.max_length > 1 ? std::min(search.max_skip, size) : 0;
  Ints hits(children_.size() + 1);
  for (int64_t skip = 0; skip <= max_skip; ++skip) {
    // A single item skips nothing, so it counts once.
    const int64_t min_length = std::max<int64_t>(search.min_length, skip > 0 ? 2 : 1);
    for (int64_t first = 0; first < size; ++first) {
      int64_t node = 0;
      for (int64_t n = 1, at = first; n <= search.max_length && at < size; ++n, at += skip + 1) {
        const auto child = children_.find({node, sequence[at]});
        if (child == children_.end()) break;
        node = child->second;
        if (n >= min_length) ++hits[node];
      }
    }
  }
  Ints counts(nodes_.size());
  std::ranges::transform(nodes_, counts.begin(), [&](int64_t node) { return hits[node]; });
  return counts;
}

}  // namespace oprig::reference
