#include "reference/bounded/bounded.h"

#include <ranges>
#include <vector>

#include "core/huge_pages.h"
#include "reference/bounded/kernel.h"

namespace oprig::reference {
namespace {

// A matrix like `x` whose planes are `move(plane, is_radius)` of those of `x`.
template <typename Move>
Bounded Moved(const Bounded& x, int64_t rows, int64_t cols, const Move& move) {
  Bounded moved = Reshaped(x, rows, cols);
  moved.value = move(x.value, false);
  if (x.radius) moved.radius = move(x.radius, true);
  return moved;
}

// Where a whole vector of an index reads.
struct Run {
  // The column from which two vectors hold all that it reads, or -1. A window that slides by one or
  // two reads nearly all its taps that way.
  int32_t start;
  // 1 or 2 if it reads evenly from `start` on, which needs no table; else 0.
  int32_t step;
};

std::vector<Run> FindRuns(std::span<const int32_t> index, int64_t cols) {
  std::vector<Run> runs(index.size() / kLanes);
  for (size_t k = 0; k < runs.size(); ++k) {
    const int32_t first = index[k * kLanes];
    auto least = static_cast<int32_t>(cols - 2 * kLanes);
    int32_t most = -1;
    const int32_t step = index[k * kLanes + 1] - first;
    bool even = first >= 0 && (step == 1 || (step == 2 && first <= least));
    for (int32_t lane = 0; lane < kLanes; ++lane) {
      const int32_t at = index[k * kLanes + lane];
      least = at < 0 ? least : std::min(least, at);
      most = std::max(most, at);
      even = even && at - lane * step == first;
    }
    runs[k] = even ? Run{first, step} : Run{most - least < 2 * kLanes ? least : -1, 0};
  }
  return runs;
}

void GatherRow(const double* __restrict from, std::span<const int32_t> index,
               std::span<const Run> runs, double fill, double* __restrict to) {
  using Indices [[gnu::vector_size(kLanes * sizeof(int32_t))]] = int32_t;
  Mask every_other{};
  for (int64_t lane = 0; lane < kLanes; ++lane) every_other[lane] = 2 * lane;
  const auto one_by_one = [&](size_t first, size_t last) {
    for (size_t j = first; j < last; ++j) to[j] = index[j] < 0 ? fill : from[index[j]];
  };
  for (size_t k = 0; k < runs.size(); ++k) {
    const size_t first = k * kLanes;
    const auto [start, step] = runs[k];
    if (step == 1) {
      StoreLanes(LoadLanes(from + start), to + first);
    } else if (step == 2) {
      StoreLanes(Picked(from + start, every_other), to + first);
    } else if (start < 0) {
      one_by_one(first, first + kLanes);
    } else {
      Indices at;
      std::memcpy(&at, &index[first], sizeof at);
      const Mask columns = __builtin_convertvector(at, Mask);
      StoreLanes(columns < 0 ? fill : Picked(from + start, columns - start), to + first);
    }
  }
  one_by_one(runs.size() * kLanes, index.size());
}

}  // namespace

// A vector that straddles two cache lines costs two loads.
Plane NewPlane(int64_t size) {
  constexpr size_t kLine = 64;
  Plane block = std::make_shared_for_overwrite<double[]>(size + kLine / sizeof(double));
  void* start = block.get();
  PreferHugePages(static_cast<std::byte*>(start), size * sizeof(double));
  size_t room = kLine;
  return {block, static_cast<double*>(std::align(kLine, 0, start, room))};
}

Bounded Constant(const Arithmetic& arithmetic, double value) {
  Bounded x{.arithmetic = &arithmetic, .rows = 1, .cols = 1, .value = NewPlane(1)};
  x.value[0] = value;
  x.unrounded = arithmetic.compute.Round(value) != value || arithmetic.declared.flush_subnormals;
  return x;
}

Bounded Settled(const Bounded& x) {
  if (!x.unrounded) return x;
  const FloatFormat& format = x.arithmetic->compute;
  return RoundedTo(x, format, x.arithmetic->Unit(format), Overflow::kOpens);
}

Bounded RoundedTo(const Bounded& x, const FloatFormat& format, double unit, Overflow overflow) {
  const Rounder round(*x.arithmetic, format, unit, overflow);
  Zipped zipped = ZipAll(round, x);
  for (int64_t i = 0; i < x.size() && zipped.any_open; ++i) {
    if (x.RadiusAt(i) == kInf || !round.Overflows(Ball{x.value[i], x.RadiusAt(i)})) continue;
    x.arithmetic->NoteOpen(kOverflow);
    break;
  }
  zipped.result.origin = x.origin;
  zipped.result.terms = x.terms;
  zipped.result.scatter = x.scatter;
  return std::move(zipped.result);
}

Bounded RoundedTo(const Bounded& x, DType dtype) {
  const FloatFormat& format = FormatOf(dtype);
  if (format.Holds(x.arithmetic->compute)) return x;
  return RoundedTo(Settled(x), format, x.arithmetic->Unit(format), Overflow::kOpens);
}

Bounded Expanded(const Bounded& x, int64_t rows, int64_t cols) {
  if (x.rows == rows && x.cols == cols) return x;
  Bounded expanded = Moved(x, rows, cols, [&](const Plane& from, bool) {
    Plane to = NewPlane(rows * cols);
    for (int64_t row = 0; row < rows; ++row) {
      const double* source = from.get() + (x.rows == 1 ? 0 : row * x.cols);
      if (x.cols == cols) {
        std::copy_n(source, cols, to.get() + row * cols);
      } else {
        std::fill_n(to.get() + row * cols, cols, *source);
      }
    }
    return to;
  });
  if (x.cols != cols) expanded.origin = Origin::kGiven;
  expanded.scatter = {};
  return expanded;
}

Bounded Reshaped(Bounded x, int64_t rows, int64_t cols) {
  x.rows = rows;
  x.cols = cols;
  return x;
}

Bounded RowsOf(const Bounded& x, int64_t first, int64_t count) {
  return Moved(x, count, x.cols,
               [&](const Plane& from, bool) { return Plane(from, from.get() + first * x.cols); });
}

Bounded GatherColumns(const Bounded& x, std::span<const int32_t> index, double fill) {
  const int64_t cols = std::ssize(index);
  if (cols == x.cols && std::ranges::equal(index, std::views::iota(0, static_cast<int32_t>(cols))))
    return x;
  // Finding them takes as long as gathering a row.
  const std::vector<Run> runs = x.rows > 1 ? FindRuns(index, x.cols) : std::vector<Run>();
  return Moved(x, x.rows, cols, [&](const Plane& from, bool is_radius) {
    Plane to = NewPlane(x.rows * cols);
    const double outside = is_radius ? 0 : fill;
    if (x.cols == 0) std::fill_n(to.get(), x.rows * cols, outside);
    for (int64_t row = 0; row < x.rows && x.cols > 0; ++row) {
      GatherRow(from.get() + row * x.cols, index, runs, outside, to.get() + row * cols);
    }
    return to;
  });
}

}  // namespace oprig::reference
