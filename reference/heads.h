// The two layouts of the tensors of Attention and RotaryEmbedding.
#pragma once

#include "reference/definition/call.h"

namespace oprig::reference {

// The shape of an input as [batch, heads, sequence, head size]. One of rank 3 is [batch, sequence,
// heads * head size], and needs the attribute `count`.
Shape HeadShape(const Call& call, std::string_view input, std::string_view count);

// To that layout, and back to the one of rank `rank`.
Estimate SplitHeads(const Estimate& x, const Shape& heads);
Estimate MergedHeads(const Estimate& x, int64_t rank);
Shape MergedShape(const Shape& heads, int64_t rank);

}  // namespace oprig::reference
