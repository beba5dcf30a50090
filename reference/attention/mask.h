// What Attention adds to its scores: attn_mask, is_causal and nonpad_kv_seqlen together.
#pragma once

#include <optional>

#include "reference/definition/call.h"

namespace oprig::reference {

class Mask {
 public:
  // `scores` is [batch, heads, queries, keys], and the first `past` keys are cached ones. Checks
  // the rules of those three.
  Mask(Call& call, const Shape& scores, int64_t past);

  // For `count` queries from `first` on, with -Inf for a key that takes no part. Absent if the node
  // has no mask of any kind.
  std::optional<Bounded> Bias(const Arithmetic& arithmetic, int64_t batch, int64_t head,
                              int64_t first, int64_t count) const;

 private:
  void ReadGiven(Call& call);
  Bounded GivenRow(const Arithmetic& arithmetic, int64_t batch, int64_t head, int64_t query) const;

  Shape scores_;
  DType dtype_;
  // Of rank 4.
  std::optional<Estimate> given_;
  // For each batch entry, if there is padding.
  Ints lengths_;
  // If causal, the key that stands level with the first query.
  std::optional<int64_t> diagonal_;
};

// -Inf where `bias` is, else 0.
Bounded Exclusions(const Bounded& bias);

}  // namespace oprig::reference
