// The lengths and counts in a case, which its ops' rules tie to one another.
#pragma once

#include "harness/hunt/parts.h"

namespace oprig::hunt {

// A dimension of an input, a size that a named dimension takes, or a whole number of a setting.
struct Size {
  enum class Kind : uint8_t { kDimension, kDynamic, kSetting };
  Kind kind;
  // Which input, name or setting, and the place in it.
  size_t owner;
  size_t index;
  int64_t value;
};

// Their order does not change with their values.
std::vector<Size> SizesOf(const Case& c);

// `changes` are some of the case's sizes, with new values. An axis that gets shorter loses its
// positions from `cut_from` on, or its last ones if there are too few. One that grows repeats.
Case Resized(Case c, const std::vector<Size>& changes, int64_t cut_from = kMaxElements);

// The ways to give `sizes[which]` another value along with the sizes that may be tied to it, the
// likeliest first. No op is asked how they are tied: the reference rejects the ways that are wrong.
std::vector<std::vector<Size>> WaysToResize(const std::vector<Size>& sizes, size_t which,
                                            int64_t value);

}  // namespace oprig::hunt
