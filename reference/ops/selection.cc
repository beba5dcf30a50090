// The ops in which one input's data picks elements of the others: the Gathers and Where.
#include <algorithm>

#include "reference/indexing/masks.h"
#include "reference/indexing/picks.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

Outputs Gather(Call& call) {
  const Estimate& x = call.Input("data");
  const Estimate& indices = call.Input("indices");
  const int64_t axis = call.Axis("axis", x.rank());
  Shape shape = x.shape();
  shape.insert(shape.erase(shape.begin() + axis), indices.shape().begin(), indices.shape().end());
  ElementCount(shape);
  const Picks picks = TuplePicks(call.arithmetic(), indices, indices.size(), {x.dim(axis)});
  return {Reshaped(Gathered(call.arithmetic(), x, axis, picks), shape)};
}

Outputs GatherElements(Call& call) {
  const Estimate& x = call.Input("data");
  const Estimate& indices = call.Input("indices");
  const int64_t axis = call.Axis("axis", x.rank());
  const Picks picks = ElementPicks(call.arithmetic(), indices, x.shape(), axis);
  const Estimate y = Gathered(call.arithmetic(), Reshaped(x, {x.size()}), 0, picks);
  return {Reshaped(y, indices.shape())};
}

Op Gathering(std::string_view name, Outputs (*formula)(Call&),
             Shape (*draw_indices)(Draft&, const Shape& data, int64_t axis)) {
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

Shape DrawAnyIndices(Draft& draft, const Shape&, int64_t) {
  Shape shape = draft.Dims(0, 1);
  if (draft.Chance(0.3)) shape.push_back(draft.Between(1, 3));
  return shape;
}

Shape DrawElementIndices(Draft& draft, const Shape& data, int64_t axis) {
  Shape shape = data;
  for (int64_t& dim : shape) {
    if (dim > 1 && draft.Chance(0.3)) dim = draft.Between(1, dim);
  }
  shape[axis] = draft.Dim();
  return shape;
}

// The axes of `data` that the tuples index. Those before them are batches.
struct IndexedAxes {
  explicit IndexedAxes(const Call& call)
      : first(call.Has("batch_dims") ? call.Int("batch_dims") : 0) {
    const Shape& data = call.Input("data").shape();
    const Shape& indices = call.Input("indices").shape();
    Require(first >= 0 && first < std::min(std::ssize(data), std::ssize(indices)),
            "'batch_dims' must be from 0 to less than the ranks of 'data' and 'indices', not ",
            first);
    Require(std::equal(data.begin(), data.begin() + first, indices.begin()), "'data' of ",
            ToString(data), " and 'indices' of ", ToString(indices), " must agree in the first ",
            first, " dimensions");
    end = first + indices.back();
    Require(end > first && end <= std::ssize(data), "the tuples in 'indices' must have from 1 to ",
            std::ssize(data) - first, " numbers, but have ", indices.back());
    lengths.assign(data.begin() + first, data.begin() + end);
  }

  int64_t first;
  int64_t end = 0;
  Shape lengths;
};

Outputs GatherND(Call& call) {
  const Estimate& x = call.Input("data");
  const Estimate& indices = call.Input("indices");
  const IndexedAxes axes(call);
  Shape shape(indices.shape().begin(), indices.shape().end() - 1);
  Ints bases(ElementCount(shape));
  shape.insert(shape.end(), x.shape().begin() + axes.end, x.shape().end());
  ElementCount(shape);
  Picks picks = TuplePicks(call.arithmetic(), indices, std::ssize(bases), axes.lengths);
  const int64_t per_batch = ElementCount(indices.shape(), axes.first, indices.rank() - 1);
  const int64_t positions = ElementCount(axes.lengths);
  for (int64_t i = 0; i < std::ssize(bases); ++i) bases[i] = i / per_batch * positions;
  picks.Place(bases, 1);
  const Estimate rows = Reshaped(
      x, {ElementCount(x.shape(), 0, axes.end), ElementCount(x.shape(), axes.end, x.rank())});
  return {Reshaped(Gathered(call.arithmetic(), rows, 0, picks), shape)};
}

std::optional<Tensor> Tuples(Call& call, size_t input, Random& random) {
  if (input == 0) return std::nullopt;
  return DrawTuples(call.Input("indices").shape(), IndexedAxes(call).lengths, Repeats::kAllowed,
                    random);
}

void DrawGatherND(Draft& draft) {
  Shape data = draft.Dims(1, 4);
  const int64_t rank = std::ssize(data);
  const int64_t batch = draft.HasAttr("batch_dims") ? draft.Between(0, rank - 1) : 0;
  if (batch > 0) draft.Set("batch_dims", batch);
  const int64_t length = draft.Between(1, rank - batch);
  std::replace(data.begin() + batch, data.begin() + batch + length, 0, 1);
  Shape indices = DrawAnyIndices(draft, {}, 0);
  indices.insert(indices.begin(), data.begin(), data.begin() + batch);
  indices.push_back(length);
  draft.Input("data", data);
  draft.Input("indices", indices);
}

Outputs Where(Call& call) {
  return {Chosen(call.arithmetic(), call.Input("condition"), call.Input("X"), call.Input("Y"))};
}

void DrawWhere(Draft& draft) {
  const Shape shape = draft.Dims(0, 5);
  for (const char* port : {"condition", "X", "Y"}) draft.Input(port, draft.BroadcastableTo(shape));
}

}  // namespace

Ops SelectionOps() {
  return {Gathering("Gather", Gather, DrawAnyIndices),
          Gathering("GatherElements", GatherElements, DrawElementIndices),
          {.name = "GatherND",
           .versions = {11, 12, 13},
           .types = AllTypes(13),
           .inputs = {Port("data", "T").MinRank(1), Port("indices", "int64").MinRank(1)},
           .outputs = {{"output", "T"}},
           .attrs = {Attr("batch_dims", 0).Since(12)},
           .draw = DrawGatherND,
           .domain = MovedDomain,
           .data = Tuples,
           .formula = GatherND},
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
