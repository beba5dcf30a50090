#include "reference/moves.h"

#include <algorithm>
#include <cstring>

#include "core/elements.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// Calls `copy` with a length in bytes, which is a constant for single elements, so that copying
// one is a move and not a call.
template <typename Copy>
void WithLength(size_t bytes, const Copy& copy) {
  switch (bytes) {
    case 1:
      return copy(std::integral_constant<size_t, 1>());
    case 2:
      return copy(std::integral_constant<size_t, 2>());
    case 4:
      return copy(std::integral_constant<size_t, 4>());
    case 8:
      return copy(std::integral_constant<size_t, 8>());
    default:
      return copy(bytes);
  }
}

double RadiusAt(const Estimate& x, int64_t index) {
  return x.radius ? x.radius->data<double>()[index] : 0;
}

}  // namespace

Estimate Zero(const Arithmetic& arithmetic, DType dtype) {
  Estimate zero = Exactly(FromDoubles(dtype, {}, std::array{0.0}));
  if (dtype == DType::kFloat8E8M0) {
    arithmetic.NoteOpen("the tensor's type has no 0");
    zero.radius = FromDoubles(DType::kFloat64, {}, std::array{kInf});
  }
  return zero;
}

Estimate IndexList(const Ints& values) {
  Tensor list(DType::kInt64, {std::ssize(values)});
  std::ranges::copy(values, list.mutable_data<int64_t>());
  return Exactly(list);
}

Estimate Concatenated(std::span<const Estimate> parts, int64_t axis) {
  Shape shape = parts.front().shape();
  shape[axis] = 0;
  for (const Estimate& part : parts) shape[axis] += part.dim(axis);
  return Moved(parts, [&](std::span<const Tensor> planes) {
    Tensor joined(planes.front().dtype(), shape);
    const int64_t rows = joined.size() == 0 ? 0 : ElementCount(shape, 0, axis);
    std::byte* to = joined.mutable_bytes().data();
    for (int64_t row = 0; row < rows; ++row) {
      for (const Tensor& plane : planes) {
        const size_t length = plane.bytes().size() / rows;
        to = std::copy_n(plane.bytes().data() + row * length, length, to);
      }
    }
    return joined;
  });
}

Estimate Taken(const Estimate& x, int64_t axis, const Ints& cells) {
  Shape shape = x.shape();
  shape[axis] = std::ssize(cells);
  return Moved({&x, 1}, [&](std::span<const Tensor> planes) {
    Tensor taken(planes[0].dtype(), shape);
    if (taken.size() == 0) return taken;
    const int64_t rows = ElementCount(shape, 0, axis);
    const int64_t inner = ElementCount(shape, axis + 1, x.rank());
    WithLength(inner * ByteSize(taken.dtype()), [&](auto length) {
      std::byte* to = taken.mutable_bytes().data();
      for (int64_t row = 0; row < rows; ++row) {
        const std::byte* from = planes[0].bytes().data() + row * x.dim(axis) * length;
        for (const int64_t cell : cells) {
          std::memcpy(to, from + cell * length, length);
          to += length;
        }
      }
    });
    return taken;
  });
}

Estimate Replaced(const Estimate& x, const Estimate& updates, const Ints& cells) {
  if (updates.size() == 0) return x;
  return Moved(std::array{x, updates}, [&](std::span<const Tensor> planes) {
    Tensor replaced(planes[0].dtype(), x.shape());
    std::byte* to = replaced.mutable_bytes().data();
    std::ranges::copy(planes[0].bytes(), to);
    WithLength(planes[1].bytes().size() / cells.size(), [&](auto length) {
      const std::byte* from = planes[1].bytes().data();
      for (const int64_t cell : cells) {
        std::memcpy(to + cell * length, from, length);
        from += length;
      }
    });
    return replaced;
  });
}

Estimate Extended(const Estimate& x, int64_t axis, const Estimate& fill) {
  Shape slab = x.shape();
  slab[axis] = 1;
  return Concatenated(std::array{x, Broadcast(Reshaped(fill, {}), slab)}, axis);
}

Estimate Selected(const Tensor& condition, const Estimate& chosen, const Estimate& otherwise) {
  return Moved(std::array{otherwise, chosen}, [&](std::span<const Tensor> planes) {
    Tensor selected(planes[0].dtype(), condition.shape());
    const std::array from = {planes[0].bytes().data(), planes[1].bytes().data()};
    std::byte* to = selected.mutable_bytes().data();
    WithLength(ByteSize(selected.dtype()), [&](auto length) {
      for (int64_t i = 0; i < condition.size(); ++i) {
        const std::byte* source = from[condition.data<uint8_t>()[i] != 0 ? 1 : 0];
        std::memcpy(to + i * length, source + i * length, length);
      }
    });
    return selected;
  });
}

Estimate Admitting(const Arithmetic& arithmetic, const Estimate& a, const Estimate& b,
                   std::string_view reason) {
  // Two conversions to float64, the difference, this sum and the end of the range each round by
  // 2^-53 of |a| + |b| at most, which is less than 2^-50 in all.
  constexpr double kOwnRounding = 0x1p-50;
  const std::vector<double> first = ToDoubles(a.value);
  const std::vector<double> second = ToDoubles(b.value);
  // Integers above 2^53 can differ and yet be the same double.
  const auto wide = [](const Estimate& x) {
    return x.value.dtype() == DType::kInt64 || x.value.dtype() == DType::kUInt64;
  };
  const bool by_bits = wide(a) && wide(b);
  Estimate result = a;
  double* radius = result.radius.emplace(DType::kFloat64, a.shape()).mutable_data<double>();
  bool opened = false;
  for (int64_t i = 0; i < a.size(); ++i) {
    const double x = first[i];
    const double y = second[i];
    const bool same = by_bits ? a.value.data<int64_t>()[i] == b.value.data<int64_t>()[i]
                              : x == y || (std::isnan(x) && std::isnan(y));
    const double gap = same ? 0 : std::abs(x - y) + kOwnRounding * (std::abs(x) + std::abs(y));
    opened |= !IsFinite(gap);
    radius[i] = IsFinite(gap) ? std::max(RadiusAt(a, i), gap + RadiusAt(b, i)) : kInf;
  }
  if (opened) arithmetic.NoteOpen(reason);
  return result;
}

Estimate Opened(const Arithmetic& arithmetic, const Estimate& x, int64_t axis, const Ints& cells,
                std::string_view reason) {
  if (cells.empty() || x.size() == 0) return x;
  arithmetic.NoteOpen(reason);
  Estimate result = x;
  double* radius = result.radius.emplace(DType::kFloat64, x.shape()).mutable_data<double>();
  for (int64_t i = 0; i < x.size(); ++i) radius[i] = RadiusAt(x, i);
  const int64_t inner = ElementCount(x.shape(), axis + 1, x.rank());
  for (int64_t first = 0; first < x.size(); first += x.dim(axis) * inner) {
    for (const int64_t cell : cells) std::fill_n(radius + first + cell * inner, inner, kInf);
  }
  return result;
}

Estimate Passed(const Arithmetic& arithmetic, const Estimate& x) {
  return IsFloat(x.dtype) ? Map(arithmetic, {x}, x.dtype, [](Slices in) { return in[0]; }) : x;
}

Ints ShrinkingFirst(const Shape& from, const Shape& to) {
  // Among axes that grow alike the last goes first, while its single elements are still few.
  Ints axes = AxisRange(0, std::ssize(from));
  std::ranges::reverse(axes);
  std::ranges::stable_partition(axes, [&](int64_t axis) { return to[axis] < from[axis]; });
  return axes;
}

}  // namespace oprig::reference
