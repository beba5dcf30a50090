// Bool tensors that say which elements to take: making them, and choosing by them.
#pragma once

#include "reference/definition/call.h"

namespace oprig::reference {

// `chosen` where `condition` holds, else `otherwise`; either where it is in doubt. They broadcast.
Estimate Chosen(const Arithmetic& arithmetic, const Estimate& condition, const Estimate& chosen,
                const Estimate& otherwise);

// A matrix that holds on the diagonals from `first` to `last`, counted upward from the main one.
Estimate Diagonals(int64_t rows, int64_t cols, int64_t first, int64_t last);

// `indices` with a new `axis` of length `depth`, along which the position that each names holds.
// A float is cut to an integer, and one that no int64 holds leaves its whole line in doubt.
Estimate Hot(const Arithmetic& arithmetic, const Estimate& indices, int64_t axis, int64_t depth);

// The row-major positions of the elements that are not 0. One in doubt leaves the case open.
Ints NonZeroPositions(Call& call, const Estimate& x);

// The int64 matrix with the coordinates in `shape` of each position as a column.
Estimate CoordinateColumns(const Ints& positions, const Shape& shape);

}  // namespace oprig::reference
