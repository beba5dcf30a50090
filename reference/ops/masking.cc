// The ops that make or apply a mask: EyeLike, Trilu, OneHot, Compress and NonZero.
#include <algorithm>

#include "core/elements.h"
#include "reference/indexing/masks.h"
#include "reference/moves.h"

namespace oprig::reference {
namespace {

Outputs EyeLike(Call& call) {
  const Estimate& x = call.Input("input");
  const DType dtype = call.Has("dtype") ? call.Type("dtype") : x.dtype;
  const Estimate one = Exactly(FromDoubles(dtype, {}, std::array{1.0}));
  const Estimate diagonal = Diagonals(x.dim(0), x.dim(1), call.Int("k"), call.Int("k"));
  return {Chosen(call.arithmetic(), diagonal, one, Zero(call.arithmetic(), dtype))};
}

int64_t DrawDiagonal(Draft& draft, const Shape& shape) {
  return draft.Chance(0.5) ? draft.Between(-2, 2)
                           : draft.Between(-shape.end()[-2] - 1, shape.back() + 1);
}

void DrawEyeLike(Draft& draft) {
  const Shape shape = draft.Dims(2, 2);
  draft.Input("input", shape);
  draft.Maybe("k", DrawDiagonal(draft, shape));
  draft.Maybe("dtype", static_cast<int64_t>(draft.Type("T2")));
}

Outputs Trilu(Call& call) {
  const Estimate& x = call.Input("input");
  const int64_t k = call.IntList("k", {0})[0];
  if (x.size() == 0) return {x};
  const bool upper = call.Flag("upper");
  const Estimate kept = Diagonals(x.dim(x.rank() - 2), x.dim(x.rank() - 1), upper ? k : INT64_MIN,
                                  upper ? INT64_MAX : k);
  return {Chosen(call.arithmetic(), kept, x, Zero(call.arithmetic(), x.dtype))};
}

void DrawTrilu(Draft& draft) {
  const Shape shape = draft.Dims(2, 4);
  draft.Input("input", shape);
  if (draft.Chance(0.7)) draft.Input("k", {}, {static_cast<double>(DrawDiagonal(draft, shape))});
  draft.MaybeFlag("upper");
}

int64_t Depth(Call& call) {
  const std::vector<double> depth = call.FloatList("depth");
  Require(depth.size() == 1 && depth[0] >= 0 && depth[0] <= static_cast<double>(kMaxElements),
          "'depth' must be one number from 0 to ", kMaxElements);
  return static_cast<int64_t>(depth[0]);
}

Outputs OneHot(Call& call) {
  const Estimate& indices = call.Input("indices");
  const Estimate& values = call.Input("values");
  Require(values.size() == 2, "'values' must have two elements, but has ", values.size());
  const int64_t axis = call.Axis("axis", indices.rank() + 1);
  const Estimate hot = Hot(call.arithmetic(), indices, axis, Depth(call));
  return {Chosen(call.arithmetic(), hot, Taken(values, 0, {1}), Taken(values, 0, {0}))};
}

// Indices reach just outside the range, as far as their type does. Floats have fractions.
Domain OneHotDomain(Call& call, size_t input) {
  if (input > 0) return kMovedData;
  const DType dtype = call.Input("indices").dtype;
  const int64_t reach = Depth(call) + 1;
  if (!IsFloat(dtype)) {
    return Domain::Indices(static_cast<int64_t>(std::max<WideInt>(-reach, Lowest(dtype))),
                           static_cast<int64_t>(std::min<WideInt>(reach - 1, Highest(dtype))));
  }
  const double end = std::min(static_cast<double>(reach), FormatOf(dtype).max);
  return {.low = -end, .high = end, .run = 0, .terms = 2, .exact_max = reach, .exact_partner = 0};
}

void DrawOneHot(Draft& draft) {
  const Shape shape = draft.Dims(0, 3);
  const int64_t rank = std::ssize(shape);
  draft.Input("indices", shape);
  const double fraction = IsFloat(draft.Type("T2")) && draft.Chance(0.3) ? 0.75 : 0;
  const Shape depth_shape(draft.Below(2), 1);
  draft.Input("depth", depth_shape, {static_cast<double>(draft.Length()) + fraction});
  draft.Input("values", {2});
  draft.Maybe("axis", draft.Between(-rank - 1, rank));
}

Outputs Compress(Call& call) {
  const Estimate& input = call.Input("input");
  const int64_t axis = call.Has("axis") ? call.Axis("axis", input.rank()) : 0;
  const Estimate x = call.Has("axis") ? input : Reshaped(input, {input.size()});
  const Ints kept = NonZeroPositions(call, call.Input("condition"));
  Require(kept.empty() || kept.back() < x.dim(axis), "'condition' selects past the length of ",
          x.dim(axis));
  return {Taken(x, axis, kept)};
}

void DrawCompress(Draft& draft) {
  const Shape shape = draft.Dims(1, 4);
  const int64_t rank = std::ssize(shape);
  draft.Input("input", shape);
  int64_t length = ElementCount(shape);
  if (draft.Chance(0.7)) {
    const int64_t axis = draft.Between(0, rank - 1);
    length = shape[axis];
    draft.Set("axis", draft.EitherSign(axis, rank));
  }
  draft.Input("condition", {draft.Chance(0.7) ? length : draft.Between(0, length)});
}

Outputs NonZero(Call& call) {
  const Estimate& x = call.Input("X");
  return {CoordinateColumns(NonZeroPositions(call, x), x.shape())};
}

}  // namespace

Ops MaskingOps() {
  constexpr TypeSet kNumbers = kIeeeFloats | kIntegers;
  return {
      {.name = "EyeLike",
       .versions = {9, 22},
       .types =
           {{"T1", kClassicTypes}, {"T1", kBFloat, 22}, {"T2", kClassicTypes}, {"T2", kBFloat, 22}},
       .inputs = {Port("input", "T1").Rank(2)},
       .outputs = {{"output", "T2"}},
       .attrs = {{"dtype", AttrType::kDType}, {"k", 0}},
       .draw = DrawEyeLike,
       .domain = MovedDomain,
       .formula = EyeLike},
      {.name = "Trilu",
       .versions = {14},
       .types = AllTypes(14),
       .inputs = {Port("input", "T").MinRank(2), Port("k", "int64").Rank(0).Parameter().Optional()},
       .outputs = {{"output", "T"}},
       .attrs = {Attr::Flag("upper", true)},
       .draw = DrawTrilu,
       .domain = MovedDomain,
       .formula = Trilu},
      {.name = "OneHot",
       .versions = {11},
       .types = {{"T1", kNumbers}, {"T2", kNumbers}, {"T3", kClassicTypes}},
       .inputs = {Port("indices", "T1"), Port("depth", "T2").MaxRank(1).Parameter(),
                  Port("values", "T3").Rank(1)},
       .outputs = {{"output", "T3"}},
       .attrs = {{"axis", -1}},
       .draw = DrawOneHot,
       .domain = OneHotDomain,
       .formula = OneHot},
      {.name = "Compress",
       .versions = {11},
       .types = {{"T", kClassicTypes}},
       .inputs = {Port("input", "T").MinRank(1), Port("condition", "bool").Rank(1)},
       .outputs = {{"output", "T"}},
       .attrs = {{"axis", AttrType::kInt}},
       .draw = DrawCompress,
       .domain = MovedDomain,
       .formula = Compress},
      {.name = "NonZero",
       .versions = {9, 13},
       .types = AllTypes(13),
       .inputs = {{"X", "T"}},
       .outputs = {{"Y", "int64"}},
       .draw = [](Draft& draft) { draft.Input("X", draft.Dims(0, 4)); },
       // A third of the exact probe's elements are 0.
       .domain = [](Call&, size_t) { return Domain{.factors = 0, .exact_max = 1}; },
       .formula = NonZero},
  };
}

}  // namespace oprig::reference
