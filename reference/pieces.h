// A large elementwise graph as many small ones. Values and radii take four times the memory of a
// float32 output, and this way they are never held for all of it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/graph.h"
#include "reference/estimate.h"

namespace oprig::reference {

class Pieces {
 public:
  struct Piece {
    Graph graph;
    std::vector<Estimate> inputs;
    // The stretch of the output that it gives.
    int64_t first = 0;
    Shape shape;
  };

  // Nothing unless the graph is one elementwise op that has more than `least` results, and whose
  // inputs are exact and broadcast. No piece has fewer than half of `size` elements, which is at
  // most `least`. The graph and the inputs must outlive the result.
  static std::optional<Pieces> Of(const Graph& graph, std::span<const Estimate> inputs,
                                  int64_t least = 1 << 24, int64_t size = 1 << 16);

  // Of the whole output.
  const Shape& shape() const { return shape_; }
  int64_t count() const { return ElementCount(joined_, 0, axis_) * per_row_; }
  Piece At(int64_t index) const;

 private:
  Pieces(const Graph& graph, std::span<const Estimate> inputs, Shape shape, int64_t size);

  const Graph* graph_;
  std::span<const Estimate> inputs_;
  Shape shape_;
  // The shapes of the output and of the inputs, with neighbouring axes that broadcast alike as one.
  Shape joined_;
  std::vector<Shape> joined_inputs_;
  // A piece has one position on each axis before this, `step_` on this one, and all on the others.
  int64_t axis_ = 0;
  int64_t step_ = 1;
  int64_t per_row_ = 1;
};

}  // namespace oprig::reference
