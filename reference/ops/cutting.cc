// Concat, Split and Slice.
#include <algorithm>

#include "reference/moves.h"

namespace oprig::reference {
namespace {

Outputs Concat(Call& call) {
  const std::vector<Estimate> parts = call.Inputs();
  const Shape& first = parts.front().shape();
  const int64_t axis = call.Axis("axis", std::ssize(first));
  for (const Estimate& part : parts) {
    Shape shape = part.shape();
    if (shape.size() == first.size()) shape[axis] = first[axis];
    Require(shape == first, "shapes ", ToString(first), " and ", ToString(part.shape()),
            " may differ only along axis ", axis);
  }
  return {Concatenated(parts, axis)};
}

void DrawConcat(Draft& draft) {
  Shape shape = draft.Dims(1, 4);
  const int64_t axis = draft.Between(0, std::ssize(shape) - 1);
  draft.Set("axis", draft.EitherSign(axis, std::ssize(shape)));
  for (int64_t left = draft.Between(1, 5); left > 0; --left) {
    draft.Input("inputs", shape);
    shape[axis] = draft.Dim();
  }
}

Ints PartLengths(Call& call, int64_t length) {
  const auto count = static_cast<int64_t>(call.output_count());
  Require(call.version() < 18 || call.Has("split") != call.Has("num_outputs"),
          "Split takes either 'split' or 'num_outputs'");
  if (call.Has("split")) {
    Ints parts = call.IntList("split");
    Require(std::ssize(parts) == count, "'split' has ", parts.size(), " lengths for ", count,
            " outputs");
    WideInt total = 0;
    for (const int64_t part : parts) {
      Require(part >= 0, "'split' cannot have the negative length ", part);
      total += part;
    }
    Require(total == length, "'split' of ", ToString(parts), " must add up to ", length);
    return parts;
  }
  if (call.Has("num_outputs")) {
    Require(call.Int("num_outputs") == count, "'num_outputs' is ", call.Int("num_outputs"),
            ", but the node has ", count, " outputs");
  } else {
    Require(length % count == 0, "a length of ", length, " has no ", count, " equal parts");
  }
  const int64_t each = CeilDiv(length, count);
  if (each * (count - 1) > length) call.LeaveOpen("no equal parts leave a smaller last one");
  Ints parts(count);
  for (int64_t i = 0; i < count; ++i) parts[i] = std::clamp<int64_t>(length - i * each, 0, each);
  return parts;
}

Outputs Split(Call& call) {
  const Estimate& x = call.Input("input");
  const int64_t axis = call.Axis("axis", x.rank());
  const Ints parts = PartLengths(call, x.dim(axis));
  call.Resolve("split", parts);
  Outputs outputs;
  View view{x.shape(), Strides(x.shape())};
  for (const int64_t part : parts) {
    view.shape[axis] = part;
    outputs.push_back(Viewed(x, view));
    view.offset += part * view.strides[axis];
  }
  return outputs;
}

size_t SplitCount(Call& call) {
  if (call.Has("split")) return call.IntList("split").size();
  return call.Has("num_outputs") ? std::max<int64_t>(call.Int("num_outputs"), 0) : 0;
}

void DrawSplit(Draft& draft) {
  Shape shape = draft.Dims(1, 3);
  const int64_t axis = draft.Between(0, std::ssize(shape) - 1);
  const int64_t count = draft.Between(1, 4);
  Ints parts(count, draft.Length());
  if (draft.Chance(0.5)) {
    for (int64_t& part : parts) part = draft.Dim();
    draft.List("split", parts);
  } else if (draft.HasAttr("num_outputs")) {
    parts.back() -= draft.Between(0, std::min(count, parts.back()) - 1);
    draft.Set("num_outputs", count);
  }
  shape[axis] = 0;
  for (const int64_t part : parts) shape[axis] += part;
  draft.Input("input", shape);
  if (axis > 0 || draft.Chance(0.5)) draft.Set("axis", draft.EitherSign(axis, std::ssize(shape)));
  draft.Outputs(count);
}

struct Range {
  int64_t start;
  int64_t end;
  int64_t step;

  int64_t count() const {
    return std::max<int64_t>(step > 0 ? CeilDiv(end - start, step) : CeilDiv(start - end, -step),
                             0);
  }
};

Range Clamped(Range range, int64_t length) {
  Require(range.step != 0, "'steps' cannot have 0");
  if (length == 0) return {0, 0, 1};
  const int64_t back = range.step < 0 ? 1 : 0;
  const auto counted = [&](int64_t index) { return index < 0 ? index + length : index; };
  // A step longer than the axis takes the first element alone, as one of its length does.
  return {std::clamp<int64_t>(counted(range.start), 0, length - back),
          std::clamp(counted(range.end), -back, length - back),
          std::clamp(range.step, -length, length)};
}

// Resolves `starts`, `ends` and `steps` for every axis. An end of -1 lies before the first element.
Outputs Slice(Call& call) {
  const Estimate& x = call.Input("data");
  const Ints starts = call.IntList("starts");
  const Ints ends = call.IntList("ends");
  const Ints steps = call.IntList("steps", Ints(starts.size(), 1));
  Require(std::ssize(starts) <= x.rank(), "'starts' has ", starts.size(), " numbers for ", x.rank(),
          " axes");
  const Ints axes =
      call.Has("axes") ? call.Axes("axes", x.rank()) : AxisRange(0, std::ssize(starts));
  Require(
      ends.size() == starts.size() && steps.size() == starts.size() && axes.size() == starts.size(),
      "'starts', 'ends', 'axes' and 'steps' must have one length");
  View view{x.shape(), Strides(x.shape())};
  Ints all_starts(x.rank(), 0);
  Ints all_ends = x.shape();
  Ints all_steps(x.rank(), 1);
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t axis = axes[i];
    const Range range = Clamped({starts[i], ends[i], steps[i]}, x.dim(axis));
    if (call.version() < 13 && steps[i] < 0 && starts[i] < -x.dim(axis) && range.count() > 0) {
      call.LeaveOpen("before version 13, a start before the axis may be clamped or give nothing");
    }
    all_starts[axis] = range.start;
    all_ends[axis] = range.end;
    all_steps[axis] = range.step;
    view.shape[axis] = range.count();
    view.offset += range.start * view.strides[axis];
    view.strides[axis] *= range.step;
  }
  call.Resolve("starts", all_starts);
  call.Resolve("ends", all_ends);
  call.Resolve("steps", all_steps);
  call.Resolve("axes", AxisRange(0, x.rank()));
  return {Viewed(x, view)};
}

void DrawSlice(Draft& draft) {
  const Shape shape = draft.Dims(1, 4);
  const int64_t rank = std::ssize(shape);
  draft.Input("data", shape);
  Ints axes = draft.SomeAxes(rank);
  const bool with_axes = !axes.empty();
  if (!with_axes) axes = AxisRange(0, rank);
  const bool with_steps = draft.Chance(0.7);
  const auto greatest = static_cast<int64_t>(Highest(draft.Type("Tind")));
  Ints starts;
  Ints ends;
  Ints steps;
  for (int64_t& axis : axes) {
    const int64_t length = shape[axis];
    const auto spelt = [&](int64_t index) {
      if (draft.Chance(0.1)) return draft.Pick({greatest, -greatest - 1, length + 2, -length - 2});
      return draft.EitherSign(index, length);
    };
    steps.push_back(with_steps ? draft.Pick({1, 1, 2, 3, -1, -1, -2, 40}) : 1);
    const int64_t low = draft.Between(0, length / 2);
    const int64_t high = draft.Between(std::min(low + 1, length), length);
    starts.push_back(spelt(steps.back() > 0 ? low : high));
    ends.push_back(spelt(steps.back() > 0 ? high : low));
    axis = draft.EitherSign(axis, rank);
  }
  draft.List("starts", starts);
  draft.List("ends", ends);
  if (with_axes) draft.List("axes", axes);
  if (with_steps) draft.List("steps", steps);
}

}  // namespace

Ops CuttingOps() {
  const auto list = [](std::string_view name) { return Port(name, "Tind").Rank(1).Parameter(); };
  Op slice{.name = "Slice",
           .versions = {11, 13},
           .types = AllTypes(13),
           .inputs = {Port("data", "T"), list("starts"), list("ends"), list("axes").Optional(),
                      list("steps").Optional()},
           .outputs = {{"output", "T"}},
           .draw = DrawSlice,
           .domain = MovedDomain,
           .formula = Slice};
  slice.types.push_back({"Tind", kIndexTypes});
  return {
      slice,
      {.name = "Concat",
       .versions = {11, 13},
       .types = AllTypes(13),
       .inputs = {Port("inputs", "T").MinRank(1).Variadic()},
       .outputs = {{"concat_result", "T"}},
       .attrs = {Attr("axis", AttrType::kInt).Required()},
       .draw = DrawConcat,
       .domain = MovedDomain,
       .formula = Concat},
      {.name = "Split",
       .versions = {11, 13, 18},
       .types = AllTypes(13),
       .inputs = {Port("input", "T").MinRank(1),
                  Port("split", "int64").Rank(1).Parameter().Optional().Since(13)},
       .outputs = {Port("outputs", "T").Variadic()},
       .attrs = {Attr("axis", 0), Attr("split", AttrType::kIntList).Until(13),
                 Attr("num_outputs", AttrType::kInt).Since(18)},
       .draw = DrawSplit,
       .domain = MovedDomain,
       .formula = Split,
       .output_count = SplitCount},
  };
}

}  // namespace oprig::reference
