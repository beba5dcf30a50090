#include "harness/judge/error_map.h"

#include "harness/judge/block.h"

namespace oprig {
namespace {

// The cell of each element in turn, found without dividing.
class Cursor {
 public:
  explicit Cursor(const AxisScale& scale) : scale_(scale) {}

  int64_t Next() {
    const int64_t cell = cell_;
    if (++repeat_ < scale_.stride) return cell;
    repeat_ = 0;
    if (++position_ == scale_.length) {
      position_ = cell_ = 0;
    } else if (position_ == (cell_ + 1) * scale_.each) {
      ++cell_;
    }
    return cell;
  }

 private:
  AxisScale scale_;
  int64_t repeat_ = 0;
  int64_t position_ = 0;
  int64_t cell_ = 0;
};

void Count(const Block& block, int64_t i, ErrorMap::Cell& cell) {
  cell.judged += block.radius[i] < kInf ? 1 : 0;
  cell.wrong += block.wrong[i] != 0 ? 1 : 0;
}

}  // namespace

AxisScale::AxisScale(const Shape& shape, size_t of_axis, int64_t most_cells)
    : axis(of_axis),
      length(shape[axis]),
      stride(Strides(shape)[axis]),
      each(CeilDiv(length, most_cells)),
      cells(CeilDiv(length, each)) {}

ErrorMap MapErrors(const reference::Estimate& expected, const Tensor& actual, int64_t most_across,
                   int64_t most_down) {
  const Shape& shape = actual.shape();
  ErrorMap map;
  // One for each strip, and then two for the plane.
  std::vector<Cursor> cursors;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    const AxisScale scale(shape, axis, most_across);
    map.strips.push_back({scale, std::vector<ErrorMap::Cell>(scale.cells)});
    cursors.emplace_back(scale);
  }
  const size_t strips = map.strips.size();
  if (strips >= 2) {
    const AxisScale down(shape, map.strips[strips - 2].scale.axis, most_down);
    const AxisScale across = map.strips.back().scale;
    map.plane = {down, across, std::vector<ErrorMap::Cell>(down.cells * across.cells)};
    cursors.emplace_back(down);
    cursors.emplace_back(across);
  }
  ForEachBlock(expected, actual, [&](const Block& block) {
    for (size_t k = 0; k < strips; ++k) {
      for (int64_t i = 0; i < block.size; ++i)
        Count(block, i, map.strips[k].cells[cursors[k].Next()]);
    }
    for (int64_t i = 0; map.plane && i < block.size; ++i) {
      const int64_t row = cursors[strips].Next();
      Count(block, i, map.plane->cells[row * map.plane->across.cells + cursors[strips + 1].Next()]);
    }
  });
  return map;
}

}  // namespace oprig
