// Shapes of row-major tensors.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace oprig {

using Ints = std::vector<int64_t>;
using Shape = Ints;

inline constexpr int64_t kMaxRank = 16;
inline constexpr int64_t kMaxElements = int64_t{1} << 29;

// Throws InvalidInput for a negative dimension, or past the limits above.
int64_t ElementCount(std::span<const int64_t> shape);

// The product of dimensions [first, last).
int64_t ElementCount(const Shape& shape, int64_t first, int64_t last);

// In elements.
Ints Strides(const Shape& shape);

Ints Coordinates(int64_t flat_index, const Shape& shape);

// Steps `index` to the next element in row-major order; false once it has wrapped around.
bool Advance(Ints& index, const Shape& shape);

// NumPy's rule. Throws InvalidInput.
Shape BroadcastShape(const Shape& a, const Shape& b);
bool BroadcastsTo(const Shape& from, const Shape& to);

// Adds leading dimensions of 1.
Shape PadRank(const Shape& shape, size_t rank);

// "[1, 3, 7]".
std::string ToString(std::span<const int64_t> values);

constexpr int64_t CeilDiv(int64_t a, int64_t b) { return a / b + (a % b > 0 ? 1 : 0); }

}  // namespace oprig
