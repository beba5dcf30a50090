#include "core/shape.h"

#include <algorithm>

#include "core/error.h"

namespace oprig {

int64_t ElementCount(std::span<const int64_t> shape) {
  Require(std::ssize(shape) <= kMaxRank, "rank ", shape.size(), " is above the limit of ",
          kMaxRank);
  // Empty tensors are held to the limit too, so that no product of dimensions overflows.
  int64_t nonzero = 1;
  bool empty = false;
  for (const int64_t dim : shape) {
    if (dim < 0) throw InvalidInput(Cat("shape ", ToString(shape), " has a negative dimension"));
    if (dim > kMaxElements || nonzero * dim > kMaxElements) {
      throw InvalidInput(
          Cat("shape ", ToString(shape), " is above the limit of ", kMaxElements, " elements"));
    }
    empty |= dim == 0;
    nonzero *= std::max<int64_t>(dim, 1);
  }
  return empty ? 0 : nonzero;
}

int64_t ElementCount(const Shape& shape, int64_t first, int64_t last) {
  return ElementCount(std::span(shape).subspan(first, last - first));
}

Ints Strides(const Shape& shape) {
  Ints strides(shape.size(), 1);
  for (size_t i = shape.size(); i > 1; --i) strides[i - 2] = strides[i - 1] * shape[i - 1];
  return strides;
}

Ints Coordinates(int64_t flat_index, const Shape& shape) {
  Ints index(shape.size());
  for (size_t i = shape.size(); i-- > 0;) {
    index[i] = flat_index % shape[i];
    flat_index /= shape[i];
  }
  return index;
}

bool Advance(Ints& index, const Shape& shape) {
  for (size_t i = index.size(); i-- > 0;) {
    if (++index[i] < shape[i]) return true;
    index[i] = 0;
  }
  return false;
}

Shape BroadcastShape(const Shape& a, const Shape& b) {
  if (a == b) return a;
  Shape shape = PadRank(a, b.size());
  const Shape other = PadRank(b, a.size());
  for (size_t i = 0; i < shape.size(); ++i) {
    if (shape[i] == 1) {
      shape[i] = other[i];
    } else if (other[i] != 1 && other[i] != shape[i]) {
      throw InvalidInput(Cat("shapes ", ToString(a), " and ", ToString(b), " do not broadcast"));
    }
  }
  return shape;
}

bool BroadcastsTo(const Shape& from, const Shape& to) {
  return from.size() <= to.size() &&
         std::equal(from.rbegin(), from.rend(), to.rbegin(),
                    [](int64_t f, int64_t t) { return f == 1 || f == t; });
}

Shape PadRank(const Shape& shape, size_t rank) {
  Shape padded(std::max(rank, shape.size()), 1);
  std::copy(shape.rbegin(), shape.rend(), padded.rbegin());
  return padded;
}

std::string ToString(std::span<const int64_t> values) {
  std::string text = "[";
  for (const int64_t value : values) {
    if (text.size() > 1) text += ", ";
    text += std::to_string(value);
  }
  return text += ']';
}

}  // namespace oprig
