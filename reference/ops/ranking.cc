// The ops that put elements in order: TopK and Unique.
#include <algorithm>

#include "core/elements.h"
#include "reference/indexing/distinct.h"
#include "reference/indexing/top.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

Outputs TopK(Call& call) {
  const Estimate& x = call.Input("X");
  const int64_t axis = call.Axis("axis", x.rank());
  const Ints k = call.IntList("K");
  Require(k.size() == 1 && k[0] >= 0 && k[0] <= x.dim(axis), "'K' must be one number from 0 to ",
          x.dim(axis), ", but is ", ToString(k));
  const Ints order = AxesLast(x.rank(), {axis});
  const Estimate moved = Transposed(x, order);
  Shape shape = moved.shape();
  const Estimate rows = Reshaped(moved, {ElementCount(shape, 0, x.rank() - 1), x.dim(axis)});
  const Top top =
      TopOfRows(call.arithmetic(), rows, {k[0], call.Flag("largest"), call.Flag("sorted")});
  shape.back() = k[0];
  return {Transposed(Reshaped(top.values, shape), Inverse(order)),
          Transposed(Reshaped(top.columns, shape), Inverse(order))};
}

// The exact probe has ties in every row, and the special one leaves most rows without a NaN.
Domain TopKDomain(Call& call, size_t) {
  const Estimate& x = call.Input("X");
  Domain domain = kMovedData;
  domain.terms = std::max<int64_t>(x.dim(call.Axis("axis", x.rank())) / 8, 1);
  domain.exact_max = std::min(2 * domain.terms, domain.exact_max);
  return domain;
}

void DrawTopK(Draft& draft) {
  const Shape shape = draft.Dims(1, 4);
  const int64_t rank = std::ssize(shape);
  const int64_t axis = draft.Chance(0.4) ? rank - 1 : draft.Between(0, rank - 1);
  draft.Input("X", shape);
  if (axis < rank - 1 || draft.Chance(0.5)) draft.Set("axis", draft.EitherSign(axis, rank));
  draft.List("K", {draft.Between(std::min<int64_t>(shape[axis], 1), shape[axis])});
  draft.MaybeFlag("largest");
  if (draft.Chance(0.4)) draft.MaybeFlag("sorted");
  draft.Outputs(2);
}

// The order of axes that puts `axis` first.
Ints AxisFirst(int64_t rank, int64_t axis) {
  Ints order = AxisRange(0, rank);
  std::rotate(order.begin(), order.begin() + axis, order.begin() + axis + 1);
  return order;
}

Outputs Unique(Call& call) {
  const Estimate& input = call.Input("X");
  const int64_t axis = call.Has("axis") ? call.Axis("axis", input.rank()) : 0;
  const Estimate x = call.Has("axis") ? input : Reshaped(input, {input.size()});
  const Estimate moved = Transposed(x, AxisFirst(x.rank(), axis));
  const Estimate rows = Reshaped(moved, {x.dim(axis), ElementCount(moved.shape(), 1, x.rank())});
  const Distinct distinct = DistinctRows(call, rows, call.Flag("sorted"));
  return {Taken(x, axis, distinct.firsts), IndexList(distinct.firsts), IndexList(distinct.kinds),
          IndexList(distinct.counts)};
}

// The exact probe repeats elements.
Domain UniqueDomain(Call& call, size_t) {
  Domain domain = kMovedData;
  domain.exact_max = std::clamp<int64_t>(call.Input("X").size() / 4, 1, domain.exact_max);
  return domain;
}

// Whole slices seldom repeat by chance. Each is a copy of an earlier one, half of them with one
// element changed, so that any element may be the one that decides.
std::optional<Tensor> SimilarSlices(Call& call, size_t, Random& random) {
  const Estimate& x = call.Input("X");
  if (!call.Has("axis") || x.size() == 0) return std::nullopt;
  const int64_t axis = call.Axis("axis", x.rank());
  const int64_t width = x.size() / x.dim(axis);
  const int64_t low = IsFloat(x.dtype) || Lowest(x.dtype) < 0 ? -9 : 0;
  const auto draw = [&] {
    return static_cast<double>(random.Between(low, x.dtype == DType::kBool ? 1 : 9));
  };
  std::vector<double> values(x.size());
  std::generate_n(values.begin(), width, draw);
  for (int64_t row = 1; row < x.dim(axis); ++row) {
    const auto slice = values.begin() + row * width;
    std::copy_n(values.begin() + random.Between(0, row - 1) * width, width, slice);
    if (random.Chance(0.5)) continue;
    const int64_t changed = random.Between(0, width - 1);
    slice[changed] = draw();
  }
  const Ints order = AxisFirst(x.rank(), axis);
  const Tensor slices = FromDoubles(x.dtype, PermutedView(x.shape(), order).shape, values);
  return Transposed(Exactly(slices), Inverse(order)).value;
}

void DrawUnique(Draft& draft) {
  const Shape shape = draft.Dims(0, 3);
  const int64_t rank = std::ssize(shape);
  draft.Input("X", shape);
  if (rank > 0) draft.Maybe("axis", draft.Between(-rank, rank - 1));
  draft.MaybeFlag("sorted");
  draft.Outputs(draft.Pick({1, 2, 3, 4, 4, 4}));
}

}  // namespace

Ops RankingOps() {
  const auto more = [](std::string_view name) { return Port(name, "int64").Optional(); };
  return {{.name = "TopK",
           .versions = {11, 24},
           .types = {{"T", kIeeeFloats | kIntegers}, {"T", kBFloat, 24}},
           .inputs = {Port("X", "T").MinRank(1), Port("K", "int64").Rank(1).Parameter()},
           .outputs = {{"Values", "T"}, {"Indices", "int64"}},
           .attrs = {{"axis", -1}, Attr::Flag("largest", true), Attr::Flag("sorted", true)},
           .draw = DrawTopK,
           .domain = TopKDomain,
           .formula = TopK},
          {.name = "Unique",
           .versions = {11},
           .types = {{"T", kClassicTypes}},
           .inputs = {{"X", "T"}},
           .outputs = {{"Y", "T"}, more("indices"), more("inverse_indices"), more("counts")},
           .attrs = {{"axis", AttrType::kInt}, Attr::Flag("sorted", true)},
           .draw = DrawUnique,
           .domain = UniqueDomain,
           .data = SimilarSlices,
           .formula = Unique}};
}

}  // namespace oprig::reference
