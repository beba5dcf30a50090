// The ops that reorder or repeat the elements of one tensor.
#include <algorithm>

#include "core/elements.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

Outputs Transpose(Call& call) {
  const Estimate& x = call.Input("data");
  const Ints axes = AxisRange(0, x.rank());
  const Ints perm = call.IntList("perm", {axes.rbegin(), axes.rend()});
  Require(std::ranges::is_permutation(perm, axes), "'perm' must have each of the ", x.rank(),
          " axes once, counted from 0, but is ", ToString(perm));
  return {Transposed(x, perm)};
}

void DrawTranspose(Draft& draft) {
  const Shape shape = draft.Dims(0, 6);
  draft.Input("data", shape);
  Ints perm;
  for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
    perm.insert(perm.begin() + draft.Between(0, axis), axis);
  }
  if (!perm.empty() && draft.Chance(0.85)) draft.Set("perm", perm);
}

Outputs Expand(Call& call) {
  const Estimate& x = call.Input("input");
  const Shape shape = BroadcastShape(x.shape(), call.IntList("shape"));
  ElementCount(shape);
  call.Resolve("shape", shape);
  return {Broadcast(x, shape)};
}

void DrawExpand(Draft& draft) {
  const Shape shape = draft.Dims(0, 5);
  draft.Input("input", draft.BroadcastableTo(shape));
  draft.List("shape", draft.BroadcastableTo(shape));
}

Outputs Tile(Call& call) {
  Estimate y = call.Input("input");
  const Ints repeats = call.IntList("repeats");
  Require(std::ssize(repeats) == y.rank(), "'repeats' must have one number for each of the ",
          y.rank(), " axes, but has ", repeats.size());
  Shape shape = y.shape();
  for (int64_t axis = 0; axis < y.rank(); ++axis) {
    Require(repeats[axis] >= 0 && repeats[axis] <= kMaxElements, "'repeats' must be from 0 to ",
            kMaxElements, ", but has ", repeats[axis]);
    shape[axis] *= repeats[axis];
  }
  if (ElementCount(shape) == 0) return {Exactly(Tensor(y.dtype, shape))};
  // From the last axis on, each step repeats whole blocks of the one before.
  for (int64_t axis = std::ssize(shape) - 1; axis >= 0; --axis) {
    const int64_t blocks = ElementCount(call.Input("input").shape(), 0, axis);
    const int64_t block = y.size() / blocks;
    y = Viewed(y, {{blocks, repeats[axis], block}, {block, 0, 1}});
  }
  return {Reshaped(y, shape)};
}

void DrawTile(Draft& draft) {
  const Shape shape = draft.Dims(0, 4);
  draft.Input("input", shape);
  Ints repeats(shape.size());
  for (int64_t& count : repeats) count = draft.Chance(0.02) ? 0 : draft.Pick({1, 1, 2, 3});
  draft.List("repeats", repeats);
}

int64_t TimeAxis(const Call& call) {
  Require(call.Int("time_axis") != call.Int("batch_axis"),
          "'time_axis' and 'batch_axis' must differ");
  return call.Int("time_axis");
}

Outputs ReverseSequence(Call& call) {
  const Estimate& x = call.Input("input");
  const int64_t time = TimeAxis(call);
  const Ints lengths = ToInts(Steering(call.Input("sequence_lens"), "sequence_lens"));
  Require(std::ssize(lengths) == x.dim(1 - time), "'sequence_lens' has ", lengths.size(),
          " numbers for a batch of ", x.dim(1 - time));
  for (const int64_t length : lengths) {
    Require(length >= 0 && length <= x.dim(time), "'sequence_lens' must be from 0 to ", x.dim(time),
            ", but has ", length);
  }
  if (x.size() == 0) return {x};
  const Ints strides = {x.dim(1), 1};
  Ints cells = AxisRange(0, x.dim(0) * x.dim(1));
  for (int64_t batch = 0; batch < std::ssize(lengths); ++batch) {
    const int64_t first = batch * strides[1 - time];
    for (int64_t step = 0; step < lengths[batch]; ++step) {
      cells[first + step * strides[time]] = first + (lengths[batch] - 1 - step) * strides[time];
    }
  }
  const Estimate rows = Reshaped(x, {std::ssize(cells), x.size() / std::ssize(cells)});
  return {Reshaped(Taken(rows, 0, cells), x.shape())};
}

Domain SequenceDomain(Call& call, size_t input) {
  return input == 0 ? kMovedData : Domain::Indices(0, call.Input("input").dim(TimeAxis(call)));
}

void DrawReverseSequence(Draft& draft) {
  const Shape shape = draft.Dims(2, 4);
  const int64_t time = draft.Between(0, 1);
  draft.Input("input", shape);
  draft.Input("sequence_lens", {shape[1 - time]});
  if (time == 0 && draft.Chance(0.5)) return;
  draft.Set("time_axis", time);
  draft.Set("batch_axis", 1 - time);
}

int64_t BlockSize(const Call& call) {
  const int64_t block = call.Int("blocksize");
  Require(block >= 1 && block <= kMaxElements, "'blocksize' must be from 1 to ", kMaxElements,
          ", not ", block);
  return block;
}

// Reshapes to `split`, transposes by `order` and reshapes to `shape`.
Outputs Shuffled(const Estimate& x, const Shape& split, const Ints& order, const Shape& shape) {
  if (ElementCount(shape) == 0) return {Exactly(Tensor(x.dtype, shape))};
  return {Reshaped(Transposed(Reshaped(x, split), order), shape)};
}

Outputs DepthToSpace(Call& call) {
  const Estimate& x = call.Input("input");
  const int64_t b = BlockSize(call);
  Require(x.dim(1) % (b * b) == 0, "the ", x.dim(1),
          " channels must be a multiple of 'blocksize' squared, ", b * b);
  const auto [n, c, h, w] = std::array{x.dim(0), x.dim(1) / (b * b), x.dim(2), x.dim(3)};
  const Shape shape = {n, c, h * b, w * b};
  return call.Text("mode") == "DCR" ? Shuffled(x, {n, b, b, c, h, w}, {0, 3, 4, 1, 5, 2}, shape)
                                    : Shuffled(x, {n, c, b, b, h, w}, {0, 1, 4, 2, 5, 3}, shape);
}

// The reverse of DepthToSpace in its default mode.
Outputs SpaceToDepth(Call& call) {
  const Estimate& x = call.Input("input");
  const int64_t b = BlockSize(call);
  Require(x.dim(2) % b == 0 && x.dim(3) % b == 0, "the height and width of ", ToString(x.shape()),
          " must be multiples of 'blocksize', ", b);
  const auto [n, c, h, w] = std::array{x.dim(0), x.dim(1), x.dim(2) / b, x.dim(3) / b};
  return Shuffled(x, {n, c, h, b, w, b}, {0, 3, 5, 1, 2, 4},
                  {n, ElementCount(Shape{c, b, b}), h, w});
}

Op Blocks(std::string_view name, int first_version, bool to_space) {
  Op op{.name = name,
        .versions = {first_version, 13},
        .types = AllTypes(13),
        .inputs = {Port("input", "T").Rank(4)},
        .outputs = {{"output", "T"}},
        .attrs = {Attr("blocksize", AttrType::kInt).Required()},
        .domain = MovedDomain,
        .formula = to_space ? DepthToSpace : SpaceToDepth};
  if (to_space) op.attrs.push_back(Attr::Choice("mode", {"DCR", "CRD"}));
  op.draw = [to_space](Draft& draft) {
    const int64_t block = draft.Between(1, 4);
    Shape shape = draft.Dims(4, 4);
    shape[to_space ? 1 : 2] *= block;
    shape[to_space ? 1 : 3] *= block;
    draft.Input("input", shape);
    draft.Set("blocksize", block);
    draft.MaybeChoice("mode");
  };
  return op;
}

}  // namespace

Ops RearrangingOps() {
  return {
      {.name = "Transpose",
       .versions = {1, 13, 21, 23, 24, 25},
       .types = AllAndSmallTypes(13, 21),
       .inputs = {{"data", "T"}},
       .outputs = {{"transposed", "T"}},
       .attrs = {{"perm", AttrType::kIntList}},
       .draw = DrawTranspose,
       .domain = MovedDomain,
       .formula = Transpose},
      {.name = "Expand",
       .versions = {8, 13},
       .types = AllTypes(13),
       .inputs = {{"input", "T"}, Port("shape", "int64").Rank(1).Parameter()},
       .outputs = {{"output", "T"}},
       .draw = DrawExpand,
       .domain = MovedDomain,
       .formula = Expand},
      {.name = "Tile",
       .versions = {6, 13},
       .types = AllTypes(13),
       .inputs = {{"input", "T"}, Port("repeats", "int64").Rank(1).Parameter()},
       .outputs = {{"output", "T"}},
       .draw = DrawTile,
       .domain = MovedDomain,
       .formula = Tile},
      {.name = "ReverseSequence",
       .versions = {10},
       .types = {{"T", kClassicTypes}},
       .inputs = {Port("input", "T").MinRank(2), Port("sequence_lens", "int64").Rank(1)},
       .outputs = {{"Y", "T"}},
       .attrs = {Attr::Flag("batch_axis", true), Attr::Flag("time_axis")},
       .draw = DrawReverseSequence,
       .domain = SequenceDomain,
       .formula = ReverseSequence},
      Blocks("DepthToSpace", 11, true),
      Blocks("SpaceToDepth", 1, false),
  };
}

}  // namespace oprig::reference
