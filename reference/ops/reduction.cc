// The Reduce ops, ArgMax and ArgMin.
#include <algorithm>
#include <numeric>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/reductions.h"
#include "reference/definition/op.h"
#include "reference/integers.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

struct Reduction {
  std::string_view name;
  Bounded (*floats)(const Bounded&);
  Whole (*integers)(Wholes, DType);
  Domain domain;
  std::vector<int> versions = {11, 13, 18};
  // From this version on, `axes` is an input.
  int axes_input_since = 18;
  std::vector<TypeRule> more_types;
};

Ints ReducedAxes(Call& call) {
  const int64_t rank = call.Input("data").rank();
  Ints axes = call.Axes("axes", rank);
  const bool noop = call.Has("noop_with_empty_axes") && call.Flag("noop_with_empty_axes");
  if (axes.empty() && !noop) axes = AxisRange(0, rank);
  std::ranges::sort(axes);
  call.Resolve("axes", axes);
  return axes;
}

// `y` has the reduced axes at length 1.
Outputs Finish(const Call& call, const Estimate& y, const Ints& axes) {
  if (call.Flag("keepdims")) return {y};
  Shape shape;
  for (int64_t axis = 0; axis < y.rank(); ++axis) {
    if (!std::ranges::binary_search(axes, axis)) shape.push_back(y.dim(axis));
  }
  return {Reshaped(y, shape)};
}

// Elements share a scale as far as one row reaches.
Domain AlongAxes(Domain domain, const Estimate& x, const Ints& axes) {
  for (const int64_t axis : axes) domain.terms *= x.dim(axis);
  if (domain.run > 0 && !axes.empty()) domain.run = ElementCount(x.shape(), axes.front(), x.rank());
  return domain;
}

void DrawReduction(Draft& draft) {
  const Shape shape = draft.Dims(0, 4);
  draft.Input("data", shape);
  Ints axes = draft.SomeAxes(std::ssize(shape));
  for (int64_t& axis : axes) axis = draft.EitherSign(axis, std::ssize(shape));
  if (!axes.empty() || (draft.HasInput("axes") && draft.Chance(0.5))) draft.List("axes", axes);
  draft.MaybeFlag("keepdims");
  draft.MaybeFlag("noop_with_empty_axes");
}

Op Define(const Reduction& reduction) {
  const int since = reduction.axes_input_since;
  Op op{
      .name = reduction.name,
      .versions = reduction.versions,
      .types = reduction.more_types,
      .inputs = {{"data", "T"}, Port("axes", "int64").Rank(1).Parameter().Optional().Since(since)},
      .outputs = {{"reduced", "T"}},
      .attrs = {Attr::Flag("keepdims", true), Attr("axes", AttrType::kIntList).Until(since),
                Attr::Flag("noop_with_empty_axes").Since(since)},
      .draw = DrawReduction};
  op.types.insert(op.types.end(), {{"T", kIeeeFloats | kWideIntegers}, {"T", kBFloat, 13}});
  op.domain = [domain = reduction.domain](Call& call, size_t) {
    return AlongAxes(domain, call.Input("data"), ReducedAxes(call));
  };
  op.formula = [floats = reduction.floats, integers = reduction.integers](Call& call) {
    const Estimate& x = call.Input("data");
    const Ints axes = ReducedAxes(call);
    return Finish(call,
                  IsFloat(x.dtype)
                      ? MapAlong(call.arithmetic(), x, axes, {x.dtype, true}, floats)
                      : ReduceWholes(call.arithmetic(), x, axes, x.dtype,
                                     [&](Wholes row) { return integers(row, x.dtype); }),
                  axes);
  };
  return op;
}

Bounded FloatMean(const Bounded& x) {
  const Bounded count = Constant(*x.arithmetic, static_cast<double>(x.cols));
  return OpenWhere(
      Mean(x), count, [](double n) { return n == 0; }, "nothing has no mean");
}

// Integer division truncates, as Div says.
Whole IntegerMean(Wholes row, DType dtype) {
  return Sum(row, dtype) / Whole(std::ssize(row), dtype);
}

// Zeros are multiplied in last, since some order overflows before it meets them.
Whole IntegerProduct(Wholes row, DType dtype) {
  Whole product(1, dtype);
  Whole zero = product;
  for (const Whole& factor : row) {
    Whole& side = factor.value() == 0 ? zero : product;
    side = side * factor;
  }
  return product * zero;
}

Whole IntegerMax(Wholes row, DType dtype) {
  return std::accumulate(row.begin(), row.end(), Whole(Lowest(dtype), dtype),
                         [](Whole a, Whole b) { return Max(a, b); });
}

Whole IntegerMin(Wholes row, DType dtype) {
  return std::accumulate(row.begin(), row.end(), Whole(Highest(dtype), dtype),
                         [](Whole a, Whole b) { return Min(a, b); });
}

// The op's function body takes the root in float32 and truncates it. That is the true root's whole
// part while the sum is below 2^24.
Whole IntegerL2(Wholes row, DType dtype) {
  Whole squares(0, dtype);
  for (const Whole& x : row) squares = squares + x * x;
  const auto root = static_cast<WideInt>(std::sqrt(static_cast<double>(squares.value())));
  return squares.With(root, squares.value() < (1 << 24));
}

Op Arg(std::string_view name, int sign) {
  Op op{.name = name,
        .versions = {11, 12, 13},
        .types = {{"T", kIeeeFloats | kIntegers}, {"T", kBFloat, 13}},
        .inputs = {Port("data", "T").MinRank(1)},
        .outputs = {{"reduced", "int64"}},
        .attrs = {
            {"axis", 0}, Attr::Flag("keepdims", true), Attr::Flag("select_last_index").Since(12)}};
  op.draw = [](Draft& draft) {
    Shape shape = draft.Dims(1, 4);
    const int64_t axis = draft.Between(0, std::ssize(shape) - 1);
    shape[axis] = draft.Length();
    draft.Input("data", shape);
    if (axis > 0 || draft.Chance(0.5)) draft.Set("axis", draft.EitherSign(axis, std::ssize(shape)));
    draft.MaybeFlag("keepdims");
    draft.MaybeFlag("select_last_index");
  };
  op.domain = [](Call& call, size_t) {
    const Estimate& x = call.Input("data");
    return AlongAxes({.factors = 0, .exact_partner = 0}, x, {call.Axis("axis", x.rank())});
  };
  op.formula = [sign](Call& call) {
    const Estimate& x = call.Input("data");
    const Ints axes = {call.Axis("axis", x.rank())};
    Require(x.dim(axes[0]) > 0, "the axis is empty, so there is no index");
    const bool last = call.Has("select_last_index") && call.Flag("select_last_index");
    const auto floats = [&](const Bounded& row) { return ArgMax(sign > 0 ? row : -row, last); };
    const auto integers = [&](Wholes row) {
      int64_t best = 0;
      for (int64_t i = 1; i < std::ssize(row); ++i) {
        const WideInt lead = sign * (row[i].value() - row[best].value());
        if (lead > 0 || (last && lead == 0)) best = i;
      }
      return Whole(0, DType::kInt64).With(best, std::ranges::all_of(row, &Whole::defined));
    };
    return Finish(call,
                  IsFloat(x.dtype)
                      ? MapAlong(call.arithmetic(), x, axes, {DType::kInt64, true}, floats)
                      : ReduceWholes(call.arithmetic(), x, axes, DType::kInt64, integers),
                  axes);
  };
  return op;
}

}  // namespace

Ops ReductionOps() {
  constexpr Domain kOrdered = {.factors = 0, .exact_partner = 0};
  const std::vector<int> ordered_versions = {11, 12, 13, 18, 20};
  const std::vector<TypeRule> ordered_types = {{"T", kBytes, 12}, {"T", kBoolType, 20}};
  return {
      Define({"ReduceSum", Sum, Sum, {}, {11, 13}, 13}),
      Define({"ReduceMean", FloatMean, IntegerMean}),
      Define({"ReduceMax", Max, IntegerMax, kOrdered, ordered_versions, 18, ordered_types}),
      Define({"ReduceMin", Min, IntegerMin, kOrdered, ordered_versions, 18, ordered_types}),
      // Factors near 1, so that a long product stays in range.
      Define({"ReduceProd",
              Product,
              IntegerProduct,
              {.low = 0.75,
               .high = 1.28,
               .run = 0,
               .spare_bits = 64,
               .exact_max = 2,
               .exact_partner = 0}}),
      Define({"ReduceL2",
              [](const Bounded& x) { return Sqrt(Sum(x * x)); },
              IntegerL2,
              {.large = 2, .spare_bits = 64, .exact_max = 3, .exact_partner = 3}}),
      Arg("ArgMax", 1),
      Arg("ArgMin", -1),
  };
}

}  // namespace oprig::reference
