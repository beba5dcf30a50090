// The ops in which one input's data picks elements of the others: Gather, GatherElements and Where.
#include <utility>

#include "core/elements.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

// The indices, checked and made non-negative.
Ints Cells(const Call& call, int64_t length) {
  Ints cells = ToInts(Steering(call.Input("indices"), "indices"));
  for (int64_t& cell : cells) {
    Require(cell >= -length && cell < length, "'indices' has ", cell,
            ", which is outside an axis of length ", length);
    if (cell < 0) cell += length;
  }
  return cells;
}

Outputs Gather(Call& call) {
  const Estimate& x = call.Input("data");
  const Shape& indices = call.Input("indices").shape();
  const int64_t axis = call.Axis("axis", x.rank());
  Shape shape = x.shape();
  shape.insert(shape.erase(shape.begin() + axis), indices.begin(), indices.end());
  ElementCount(shape);
  return {Reshaped(Taken(x, axis, Cells(call, x.dim(axis))), shape)};
}

Outputs GatherElements(Call& call) {
  const Estimate& x = call.Input("data");
  const Shape& shape = call.Input("indices").shape();
  const int64_t axis = call.Axis("axis", x.rank());
  Require(std::ssize(shape) == x.rank(), "'data' and 'indices' must have one rank");
  for (int64_t other = 0; other < x.rank(); ++other) {
    Require(other == axis || shape[other] <= x.dim(other), "'indices' of ", ToString(shape),
            " reach past 'data' of ", ToString(x.shape()), " along axis ", other);
  }
  const Ints strides = Strides(x.shape());
  Ints offsets = Cells(call, x.dim(axis));
  Ints at(x.rank());
  for (int64_t& offset : offsets) {
    offset *= strides[axis];
    for (size_t k = 0; k < at.size(); ++k) {
      if (std::cmp_not_equal(k, axis)) offset += at[k] * strides[k];
    }
    Advance(at, shape);
  }
  return {Reshaped(Taken(Reshaped(x, {x.size()}), 0, offsets), shape)};
}

Op Gathering(std::string_view name, Outputs (*formula)(Call&),
             Shape (*draw_indices)(Draft&, Shape data, int64_t axis)) {
  Op op{.name = name,
        .versions = {11, 13},
        .types = AllTypes(13),
        .inputs = {Port("data", "T").MinRank(1), {"indices", "Tind"}},
        .outputs = {{"output", "T"}},
        .attrs = {{"axis", 0}},
        .formula = formula};
  op.types.push_back({"Tind", kIndexTypes});
  op.draw = [draw_indices](Draft& draft) {
    Shape shape = draft.Dims(1, 3);
    const int64_t axis = draft.Between(0, std::ssize(shape) - 1);
    shape[axis] = draft.Length();
    draft.Input("data", shape);
    draft.Input("indices", draw_indices(draft, shape, axis));
    if (axis > 0 || draft.Chance(0.5)) draft.Set("axis", draft.EitherSign(axis, std::ssize(shape)));
  };
  op.domain = [](Call& call, size_t input) {
    if (input == 0) return kMovedData;
    const Estimate& x = call.Input("data");
    const int64_t length = x.dim(call.Axis("axis", x.rank()));
    return Domain::Indices(-length, length - 1);
  };
  return op;
}

Shape DrawAnyIndices(Draft& draft, Shape, int64_t) {
  Shape shape = draft.Dims(0, 1);
  if (draft.Chance(0.3)) shape.push_back(draft.Between(1, 3));
  return shape;
}

Shape DrawElementIndices(Draft& draft, Shape shape, int64_t axis) {
  for (int64_t& dim : shape) {
    if (dim > 1 && draft.Chance(0.3)) dim = draft.Between(1, dim);
  }
  shape[axis] = draft.Dim();
  return shape;
}

Outputs Where(Call& call) {
  const Estimate condition = Exactly(Steering(call.Input("condition"), "condition"));
  const Estimate& x = call.Input("X");
  const Estimate& y = call.Input("Y");
  const Shape shape = BroadcastShape(BroadcastShape(condition.shape(), x.shape()), y.shape());
  return {Selected(Broadcast(condition, shape).value, Broadcast(x, shape), Broadcast(y, shape))};
}

void DrawWhere(Draft& draft) {
  const Shape shape = draft.Dims(0, 5);
  for (const char* port : {"condition", "X", "Y"}) draft.Input(port, draft.BroadcastableTo(shape));
}

}  // namespace

Ops SelectionOps() {
  return {Gathering("Gather", Gather, DrawAnyIndices),
          Gathering("GatherElements", GatherElements, DrawElementIndices),
          {.name = "Where",
           .versions = {9, 16},
           .types = AllTypes(16),
           .inputs = {{"condition", "bool"}, {"X", "T"}, {"Y", "T"}},
           .outputs = {{"output", "T"}},
           .draw = DrawWhere,
           .domain = MovedDomain,
           .formula = Where}};
}

}  // namespace oprig::reference
