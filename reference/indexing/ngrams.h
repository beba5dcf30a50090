// A pool of n-grams of integers, and how often each occurs in a sequence.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/shape.h"

namespace oprig::reference {

class NgramPool {
 public:
  // The n-grams of length n begin at `starts[n - 1]` in `items`. Throws InvalidInput.
  NgramPool(const Ints& items, const Ints& starts);

  const std::vector<Ints>& grams() const { return grams_; }

  struct Search {
    int64_t min_length;
    int64_t max_length;
    // An n-gram's items lie evenly apart, with up to this many between them.
    int64_t max_skip;
  };
  // By the n-gram's place in the pool.
  Ints Count(std::span<const int64_t> sequence, const Search& search) const;

 private:
  void Add(Ints gram);

  std::vector<Ints> grams_;
  // A trie, whose root is node 0: the node that an item leads to, and that of each n-gram.
  std::map<std::pair<int64_t, int64_t>, int64_t> children_;
  Ints nodes_;
};

}  // namespace oprig::reference
