// The ops that change a tensor's shape and leave its elements in order. Each resolves `shape` to
// that of its output.
#include <algorithm>

#include "reference/moves.h"

namespace oprig::reference {
namespace {

Outputs WithShape(Call& call, const Shape& shape) {
  const Estimate& x = call.Input(0);
  Require(ElementCount(shape) == x.size(), "shapes ", ToString(x.shape()), " and ", ToString(shape),
          " must have the same number of elements");
  call.Resolve("shape", shape);
  return {Reshaped(x, shape)};
}

Outputs Reshape(Call& call) {
  const Estimate& x = call.Input("data");
  Shape shape = call.IntList("shape");
  const bool allow_zero = call.Has("allowzero") && call.Flag("allowzero");
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    Require(shape[axis] >= -1, "'shape' cannot have ", shape[axis], ": the least is -1");
    if (shape[axis] != 0 || allow_zero) continue;
    Require(axis < x.rank(), "the 0 in 'shape' copies dimension ", axis, ", which ",
            ToString(x.shape()), " lacks");
    shape[axis] = x.dim(axis);
  }
  Require(std::ranges::count(shape, -1) <= 1, "at most one dimension of 'shape' can be -1");
  if (const auto inferred = std::ranges::find(shape, -1); inferred != shape.end()) {
    *inferred = 1;
    const int64_t rest = ElementCount(shape);
    Require(rest > 0, "the -1 in 'shape' cannot be inferred beside a dimension of 0");
    Require(x.size() % rest == 0, "the -1 in 'shape' cannot be inferred: ", x.size(),
            " elements are no multiple of ", rest);
    *inferred = x.size() / rest;
  }
  return WithShape(call, shape);
}

void DrawReshape(Draft& draft) {
  const Shape from = draft.Dims(0, 5);
  draft.Input("data", from);
  Shape to;
  for (const int64_t dim : from) {
    if (!to.empty() && draft.Chance(0.4)) {
      to.back() *= dim;
    } else {
      to.insert(to.begin() + draft.Between(0, std::ssize(to)), dim);
    }
  }
  if (draft.Chance(0.3)) to.insert(to.begin() + draft.Between(0, std::ssize(to)), 1);
  const bool allow_zero = draft.MaybeFlag("allowzero");
  const bool empty = ElementCount(from) == 0;
  // Without allowzero, a 0 can only stay where it is.
  if (empty && !allow_zero) to = from;
  for (size_t axis = 0; axis < std::min(from.size(), to.size()) && !allow_zero; ++axis) {
    if (to[axis] == from[axis] && draft.Chance(0.5)) to[axis] = 0;
  }
  if (!empty && !to.empty() && draft.Chance(0.5)) to[draft.Below(to.size())] = -1;
  draft.List("shape", to);
}

Outputs Flatten(Call& call) {
  const Estimate& x = call.Input("input");
  // The rank itself is allowed here.
  const int64_t axis = call.Int("axis") == x.rank() ? x.rank() : call.Axis("axis", x.rank());
  return WithShape(call,
                   {ElementCount(x.shape(), 0, axis), ElementCount(x.shape(), axis, x.rank())});
}

void DrawFlatten(Draft& draft) {
  const Shape shape = draft.Dims(0, 5);
  const int64_t rank = std::ssize(shape);
  draft.Input("input", shape);
  if (rank == 0 || draft.Chance(0.8)) draft.Set("axis", draft.Between(-rank, rank));
}

Outputs Squeeze(Call& call) {
  const Estimate& x = call.Input("data");
  const Ints listed = call.Axes("axes", x.rank());
  const bool given = call.Has("axes");
  if (given && listed.empty() && call.version() < 13 && std::ranges::count(x.shape(), 1) > 0) {
    call.LeaveOpen("an empty attribute may or may not count as provided");
  }
  Ints axes;
  Shape shape;
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    if (given ? std::ranges::count(listed, axis) > 0 : x.dim(axis) == 1) {
      Require(x.dim(axis) == 1, "axis ", axis, " of ", ToString(x.shape()),
              " cannot be squeezed: its length is not 1");
      axes.push_back(axis);
    } else {
      shape.push_back(x.dim(axis));
    }
  }
  call.Resolve("axes", axes);
  return WithShape(call, shape);
}

void DrawSqueeze(Draft& draft) {
  Shape shape = draft.Dims(0, 5);
  Ints axes = draft.SomeAxes(std::ssize(shape));
  for (int64_t& axis : axes) {
    shape[axis] = 1;
    axis = draft.EitherSign(axis, std::ssize(shape));
  }
  draft.Input("data", shape);
  if (!axes.empty() && draft.Chance(0.8)) draft.List("axes", axes);
}

Outputs Unsqueeze(Call& call) {
  Shape shape = call.Input("data").shape();
  const int64_t rank = std::ssize(shape) + std::ssize(call.IntList("axes"));
  Require(rank <= kMaxRank, "rank ", rank, " is above the limit of ", kMaxRank);
  Ints axes = call.Axes("axes", rank);
  std::ranges::sort(axes);
  call.Resolve("axes", axes);
  for (const int64_t axis : axes) shape.insert(shape.begin() + axis, 1);
  return WithShape(call, shape);
}

void DrawUnsqueeze(Draft& draft) {
  const int64_t rank = draft.Between(1, 5);
  Ints axes = draft.SomeAxes(rank);
  if (axes.empty()) axes = {draft.Between(0, rank - 1)};
  for (int64_t& axis : axes) axis = draft.EitherSign(axis, rank);
  draft.Input("data", draft.Dims(rank - std::ssize(axes), rank - std::ssize(axes)));
  draft.List("axes", axes);
}

}  // namespace

Ops ReshapingOps() {
  const std::vector<int> versions = {11, 13, 21, 23, 24, 25};
  const Port axes_input = Port("axes", "int64").Rank(1).Parameter().Since(13);
  const Attr axes_attr = Attr("axes", AttrType::kIntList).Until(13);
  return {
      {.name = "Identity",
       .versions = {1, 13, 14, 16, 19, 21, 23, 24, 25},
       .types = AllAndSmallTypes(13, 19),
       .inputs = {{"input", "T"}},
       .outputs = {{"output", "T"}},
       .draw = [](Draft& draft) { draft.Input("input", draft.Dims(0, 5)); },
       .domain = MovedDomain,
       .formula = [](Call& call) { return WithShape(call, call.Input("input").shape()); }},
      {.name = "Reshape",
       .versions = {5, 13, 14, 19, 21, 23, 24, 25},
       .types = AllAndSmallTypes(13, 19),
       .inputs = {{"data", "T"}, Port("shape", "int64").Rank(1).Parameter()},
       .outputs = {{"reshaped", "T"}},
       .attrs = {Attr::Flag("allowzero").Since(14)},
       .draw = DrawReshape,
       .domain = MovedDomain,
       .formula = Reshape},
      {.name = "Flatten",
       .versions = versions,
       .types = AllAndSmallTypes(13, 21),
       .inputs = {{"input", "T"}},
       .outputs = {{"output", "T"}},
       .attrs = {{"axis", 1}},
       .draw = DrawFlatten,
       .domain = MovedDomain,
       .formula = Flatten},
      {.name = "Squeeze",
       .versions = versions,
       .types = AllAndSmallTypes(13, 21),
       .inputs = {{"data", "T"}, axes_input.Optional()},
       .outputs = {{"squeezed", "T"}},
       .attrs = {axes_attr},
       .draw = DrawSqueeze,
       .domain = MovedDomain,
       .formula = Squeeze},
      {.name = "Unsqueeze",
       .versions = versions,
       .types = AllAndSmallTypes(13, 21),
       .inputs = {{"data", "T"}, axes_input},
       .outputs = {{"expanded", "T"}},
       .attrs = {axes_attr.Required()},
       .draw = DrawUnsqueeze,
       .domain = MovedDomain,
       .formula = Unsqueeze},
  };
}

}  // namespace oprig::reference
