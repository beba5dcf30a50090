// Vector operations for this folder's loops over long outputs.
#pragma once

#include <bit>

#include "core/float_format.h"
#include "reference/bounded/lanes.h"

namespace oprig {

// Also asks for what lies further on, since the processor's own prefetching stops at each page.
template <typename T>
reference::Lanes Fetch(const T* from) {
  constexpr size_t kAhead = 256 * sizeof(T);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may point past the end.
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(from) + kAhead));
  reference::Lanes lanes{};
  for (int64_t i = 0; i < reference::kLanes; ++i) lanes[i] = from[i];
  return lanes;
}

// `a` if either is NaN.
inline reference::Lanes Lesser(reference::Lanes a, reference::Lanes b) { return b < a ? b : a; }

// The power of two that sets the spacing of a format's values around `x`.
inline reference::Lanes PowerOf(reference::Lanes x, reference::Lanes min_normal) {
  return reference::Greater(min_normal, reference::MaskBits(x, std::bit_cast<int64_t>(kInf)));
}

// Exact from 2^-1022 to 2^1022.
inline reference::Lanes InverseOfPower(reference::Lanes power) {
  return reinterpret_cast<reference::Lanes>(2 * std::bit_cast<int64_t>(1.0) -
                                            reinterpret_cast<reference::Mask>(power));
}

}  // namespace oprig
