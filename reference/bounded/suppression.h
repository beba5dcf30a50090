// Greedy non-maximum suppression on bounded boxes and scores.
#pragma once

#include <vector>

#include "reference/bounded/bounded.h"

namespace oprig::reference {

// A matrix for each edge, with an element for each box. All are settled.
struct Boxes {
  Bounded top, left, bottom, right;
};

struct SuppressionRule {
  int64_t most;
  // A box goes if its intersection over union with a kept one is greater.
  double overlap;
  // A box goes if its score is less.
  double least_score;
};

struct Survivors {
  // Equal boxes with equal scores are interchangeable, so any index between theirs is admitted.
  struct Index {
    int64_t first;
    int64_t last;
  };
  // By falling score.
  std::vector<Index> indices;
  // Why a device may keep others; empty if it may not.
  std::string_view doubt;
};

Survivors Suppress(const Boxes& boxes, const Bounded& scores, const SuppressionRule& rule);

}  // namespace oprig::reference
