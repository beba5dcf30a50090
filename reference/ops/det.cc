// Det.
#include <numbers>

#include "reference/bounded/determinant.h"
#include "reference/definition/op.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

Outputs Det(Call& call) {
  const Estimate& x = call.Input("X");
  const int64_t axis = x.rank() - 2;
  const int64_t order = x.dim(axis);
  Require(x.shape().back() == order, "X's matrices must be square, but its shape is ",
          ToString(x.shape()));
  const Outputs y = MapRows(call.arithmetic(), {x}, axis, {{x.dtype, true}},
                            [&](Slices in) { return std::vector{Determinant(in[0], order)}; });
  return {Reshaped(y.front(), {x.shape().begin(), x.shape().begin() + axis})};
}

// The mean square of the determinant is n! times the variance to the n, so a variance of e / n
// keeps it near 1 at any order.
Domain DetDomain(Call& call, size_t) {
  const int64_t order = std::max<int64_t>(call.Input("X").shape().back(), 1);
  const double limit = std::sqrt(3 * std::numbers::e / static_cast<double>(order));
  return {.low = -limit,
          .high = limit,
          .run = 0,
          .terms = order * order,
          .factors = 2,
          .exact_max = 3,
          .exact_partner = 0};
}

void DrawDet(Draft& draft) {
  Shape shape(draft.Between(0, 2));
  for (int64_t& dim : shape) dim = std::min<int64_t>(draft.Dim(), 4);
  shape.insert(shape.end(), 2, draft.Dim());
  draft.Input("X", shape);
}

}  // namespace

Ops DetOps() {
  return {{.name = "Det",
           .versions = {11, 22},
           .types = FloatTypes(22),
           .inputs = {Port("X", "T").MinRank(2)},
           .outputs = {{"Y", "T"}},
           .draw = DrawDet,
           .domain = DetDomain,
           .formula = Det}};
}

}  // namespace oprig::reference
