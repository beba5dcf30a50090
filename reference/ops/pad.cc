// Pad and CenterCropPad.
#include <algorithm>

#include "reference/moves.h"

namespace oprig::reference {
namespace {

// The cell that position `at` shows, on an axis of `length` cells. The constant is cell `length`.
int64_t Source(std::string_view mode, int64_t at, int64_t length) {
  if (at >= 0 && at < length) return at;
  if (mode == "constant") return length;
  if (mode == "edge" || length == 1) return at < 0 ? 0 : length - 1;
  const int64_t period = mode == "wrap" ? length : 2 * (length - 1);
  const int64_t phase = (at % period + period) % period;
  return phase < length ? phase : period - phase;
}

// Pads first and then crops. The specification gives no order, so the case is open where cropping
// first would give something else.
Ints Sources(Call& call, std::string_view mode, int64_t length, int64_t before, int64_t after) {
  const int64_t first_kept = std::max<int64_t>(-before, 0);
  const int64_t kept = length - first_kept - std::max<int64_t>(-after, 0);
  Ints cells(length + before + after);
  bool settled = true;
  for (int64_t i = 0; i < std::ssize(cells); ++i) {
    cells[i] = Source(mode, i - before, length);
    if (mode == "constant") continue;
    settled &= kept > 0 && cells[i] == first_kept + Source(mode, i - before - first_kept, kept);
  }
  if (kept < 0 || !settled) call.LeaveOpen("negative pads may crop before or after the padding");
  return cells;
}

// Those of every axis, with all the beginnings first.
Ints FullPads(Call& call, int64_t rank) {
  const Ints axes = call.Has("axes") ? call.Axes("axes", rank) : AxisRange(0, rank);
  const Ints pads = call.IntList("pads");
  Require(pads.size() == 2 * axes.size(), "'pads' must have two numbers for each of the ",
          axes.size(), " axes, but has ", pads.size());
  Ints full(2 * rank);
  for (size_t i = 0; i < pads.size(); ++i) {
    Require(pads[i] >= -kMaxElements && pads[i] <= kMaxElements, "'pads' has ", pads[i],
            ", which is beyond the limit of ", kMaxElements);
    full[axes[i % axes.size()] + (i < axes.size() ? 0 : rank)] = pads[i];
  }
  call.Resolve("pads", full);
  call.Resolve("axes", AxisRange(0, rank));
  return full;
}

Outputs Padded(Call& call, std::string_view mode, const Ints& pads) {
  Estimate y = call.Input(0);
  const int64_t rank = y.rank();
  const bool constant = mode == "constant";
  const Estimate fill =
      call.Has("constant_value") ? call.Input("constant_value") : Zero(call.arithmetic(), y.dtype);
  Require(fill.size() == 1, "'constant_value' must be a scalar");
  Shape shape = y.shape();
  for (int64_t axis = 0; axis < rank; ++axis) {
    shape[axis] += pads[axis] + pads[rank + axis];
    Require(shape[axis] >= 0, "'pads' remove more than axis ", axis, " has");
    Require(constant || y.dim(axis) > 0 || shape[axis] == 0, "axis ", axis,
            " is empty, so only a constant can pad it");
  }
  if (ElementCount(shape) == 0) return {Exactly(Tensor(y.dtype, shape))};
  if (y.size() == 0) return {Broadcast(Reshaped(fill, {}), shape)};
  for (const int64_t axis : ShrinkingFirst(y.shape(), shape)) {
    if (pads[axis] == 0 && pads[rank + axis] == 0) continue;
    const Ints cells = Sources(call, mode, y.dim(axis), pads[axis], pads[rank + axis]);
    y = Taken(constant ? Extended(y, axis, fill) : y, axis, cells);
  }
  return {y};
}

Outputs Pad(Call& call) {
  return Padded(call, call.Text("mode"), FullPads(call, call.Input("data").rank()));
}

// Where a difference is odd, the end is cropped or padded by one more than the beginning.
Outputs CenterCropPad(Call& call) {
  const Estimate& x = call.Input("input_data");
  const Ints axes = call.Has("axes") ? call.Axes("axes", x.rank()) : AxisRange(0, x.rank());
  const Ints lengths = call.IntList("shape");
  Require(lengths.size() == axes.size(), "'shape' must have one number for each of the ",
          axes.size(), " axes, but has ", lengths.size());
  ElementCount(lengths);
  Ints pads(2 * x.rank());
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t growth = lengths[i] - x.dim(axes[i]);
    pads[axes[i]] = growth / 2;
    pads[x.rank() + axes[i]] = growth - growth / 2;
  }
  call.Resolve("pads", pads);
  return Padded(call, "constant", pads);
}

void DrawCenterCropPad(Draft& draft) {
  const Shape shape = draft.Dims(1, 4);
  const int64_t rank = std::ssize(shape);
  draft.Input("input_data", shape);
  Ints axes = draft.SomeAxes(rank);
  Ints lengths;
  for (const int64_t axis : axes.empty() ? AxisRange(0, rank) : axes) {
    lengths.push_back(draft.Chance(0.02) ? 0 : draft.Between(1, shape[axis] + 4));
  }
  draft.List("shape", lengths);
  for (int64_t& axis : axes) axis = draft.EitherSign(axis, rank);
  if (!axes.empty()) draft.Set("axes", axes);
}

void DrawPad(Draft& draft) {
  const Shape shape = draft.Dims(1, 4);
  const int64_t rank = std::ssize(shape);
  draft.Input("data", shape);
  const bool constant = draft.MaybeChoice("mode") == "constant";
  if (constant && draft.Chance(0.6)) draft.Input("constant_value", {});
  Ints axes = draft.HasInput("axes") ? draft.SomeAxes(rank) : Ints{};
  const bool with_axes = !axes.empty();
  if (!with_axes) axes = AxisRange(0, rank);
  Ints pads(2 * axes.size());
  for (size_t i = 0; i < pads.size(); ++i) {
    const int64_t length = shape[axes[i % axes.size()]];
    if (draft.Chance(0.1)) {
      pads[i] = -draft.Between(0, length / 2);
    } else if (constant || length > 0) {
      pads[i] = draft.Pick({0, 0, 0, 1, 1, 2, 3, 5});
    }
  }
  draft.List("pads", pads);
  for (int64_t& axis : axes) axis = draft.EitherSign(axis, rank);
  if (with_axes) draft.List("axes", axes);
}

}  // namespace

Ops PadOps() {
  return {
      {.name = "Pad",
       .versions = {11, 13, 18, 19, 21, 23, 24, 25},
       .types = WithSmallTypes(
           {{"T", kIeeeFloats | kIntegers}, {"T", kBFloat | kBoolType, 13}, {"Tind", kIndexTypes}},
           21),
       .inputs = {Port("data", "T"), Port("pads", "int64").Rank(1).Parameter(),
                  Port("constant_value", "T").Optional(),
                  Port("axes", "Tind").Rank(1).Parameter().Optional().Since(18)},
       .outputs = {{"output", "T"}},
       .attrs = {Attr::Choice("mode", {"constant", "reflect", "edge"}).Until(19),
                 Attr::Choice("mode", {"constant", "reflect", "edge", "wrap"}).Since(19)},
       .draw = DrawPad,
       .domain = MovedDomain,
       .formula = Pad},
      {.name = "CenterCropPad",
       .versions = {18},
       .types = {{"T", kClassicTypes | kBFloat}, {"Tind", kIndexTypes}},
       .inputs = {Port("input_data", "T"), Port("shape", "Tind").Rank(1).Parameter()},
       .outputs = {{"output_data", "T"}},
       .attrs = {{"axes", AttrType::kIntList}},
       .draw = DrawCenterCropPad,
       .domain = MovedDomain,
       .formula = CenterCropPad}};
}

}  // namespace oprig::reference
