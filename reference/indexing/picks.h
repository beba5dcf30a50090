// The positions that a tensor of indices names, for the ops that gather and scatter.
#pragma once

#include "reference/estimate.h"
#include "reference/random.h"

namespace oprig::reference {

inline constexpr std::string_view kIndexInDoubt = "an earlier node left an index in doubt";

struct Picks {
  // A pick that an earlier node left in doubt may be any of `count` positions from `first` on.
  struct Doubt {
    int64_t pick;
    int64_t first;
    int64_t stride;
    int64_t count;
  };

  // Turns each position p of pick i into `bases[i] + p * stride`.
  void Place(const Ints& bases, int64_t stride);

  Ints at;
  std::vector<Doubt> doubts;
};

// `indices` has `count` tuples of coordinates in a tensor of `shape`, each of either sign. Their
// positions are row-major. Throws InvalidInput for one that is outside.
Picks TuplePicks(const Arithmetic& arithmetic, const Estimate& indices, int64_t count,
                 const Shape& shape);

// Each index replaces its own coordinate along `axis`, in a tensor of shape `data`.
Picks ElementPicks(const Arithmetic& arithmetic, const Estimate& indices, const Shape& data,
                   int64_t axis);
// Throws InvalidInput unless `indices` of this shape can be used in that way.
void CheckElementIndices(const Shape& indices, const Shape& data, int64_t axis);

// The picked positions along `axis`. Of two that may be meant either is right; of more, anything.
Estimate Gathered(const Arithmetic& arithmetic, const Estimate& x, int64_t axis,
                  const Picks& picks);

enum class Repeats : uint8_t { kAllowed, kAvoided };

// Data for TuplePicks, with the tuples along the last axis of `indices`.
Tensor DrawTuples(const Shape& indices, const Shape& shape, Repeats repeats, Random& random);
// Indices into an axis of `length`, which differ along `axis` as far as there are enough.
Tensor DrawDistinctAlong(const Estimate& indices, int64_t axis, int64_t length, bool either_sign,
                         Random& random);

}  // namespace oprig::reference
