// Where in an output the wrong elements lie, at a size that a terminal or a report can hold.
#pragma once

#include <optional>
#include <vector>

#include "reference/estimate.h"

namespace oprig {

// Some positions of an axis to a cell.
struct AxisScale {
  AxisScale(const Shape& shape, size_t of_axis, int64_t most_cells);

  size_t axis;
  int64_t length, stride, each, cells;
};

struct ErrorMap {
  struct Cell {
    int64_t judged = 0;
    int64_t wrong = 0;
  };
  struct Strip {
    AxisScale scale;
    std::vector<Cell> cells;
  };
  struct Plane {
    AxisScale down, across;
    // Row by row.
    std::vector<Cell> cells;
  };

  // One for each axis that is longer than 1, and a plane over the last two of those.
  std::vector<Strip> strips;
  std::optional<Plane> plane;
};

// `actual` has the estimate's type and shape, and is not empty.
ErrorMap MapErrors(const reference::Estimate& expected, const Tensor& actual, int64_t most_across,
                   int64_t most_down);

}  // namespace oprig
