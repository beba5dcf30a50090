// LpNormalization and MeanVarianceNormalization, which work along any axes and have no weights.
#include <algorithm>

#include "reference/along_axes.h"
#include "reference/bounded/comparisons.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/reductions.h"
#include "reference/moments.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// A row of zeros stays zero. The sum of magnitudes tells, since squares may underflow.
Outputs LpNormalization(Call& call) {
  const Estimate& x = call.Input("input");
  const int64_t p = call.Int("p");
  Require(p == 1 || p == 2, "'p' must be 1 or 2, not ", p);
  const Bounded zero = Constant(call.arithmetic(), 0);
  return {MapAlong(call.arithmetic(), x, {call.Axis("axis", x.rank())}, {x.dtype},
                   [&](const Bounded& rows) {
                     const Bounded magnitude = Sum(Abs(rows));
                     const Bounded norm = p == 1 ? magnitude : Sqrt(Sum(rows * rows));
                     return OpenIfWild(Where(Equal(magnitude, zero), zero, rows / norm), norm);
                   })};
}

void DrawLpNormalization(Draft& draft) {
  const Shape shape = draft.Dims(1, 4);
  draft.Input("input", shape);
  draft.Maybe("axis", draft.Between(-std::ssize(shape), std::ssize(shape) - 1));
  draft.Maybe("p", draft.Between(1, 2));
}

// No axes are all of them, as for the ReduceMean in the function body.
Ints MomentAxes(Call& call) {
  const int64_t rank = call.Input("X").rank();
  Ints axes = call.Axes("axes", rank);
  if (axes.empty()) axes = AxisRange(0, rank);
  std::ranges::sort(axes);
  call.Resolve("axes", axes);
  return axes;
}

// Variant: the function body adds 1e-9 to the deviation, and the text does not.
Bounded UnitVariance(const Bounded& x) {
  const Moments moments = MomentsOf(x, 0);
  const Bounded deviation = Widened(moments.deviation, Constant(*x.arithmetic, 1e-9F));
  return OpenWhere(
      Standardised(x, moments.mean, deviation), moments.variance, [](double v) { return v == 0; },
      "a constant row gives NaN by the text, and 0 by the function body");
}

void DrawMeanVariance(Draft& draft) {
  const bool by_default = draft.Chance(0.4);
  Shape shape = by_default ? draft.Dims(4, 5) : draft.Dims(1, 4);
  const Ints axes = by_default ? Ints{} : DrawAxes(draft, std::ssize(shape));
  // One element has no variance.
  int64_t& length = shape[axes.empty() ? 0 : CheckedAxis(axes[0], std::ssize(shape), "axes")];
  if (length == 1) length = 3;
  draft.Input("X", shape);
  if (!by_default) draft.Set("axes", axes.empty() ? AxisRange(0, std::ssize(shape)) : axes);
}

}  // namespace

Ops AxisNormalisationOps() {
  return {
      {.name = "LpNormalization",
       .versions = {1, 22},
       .types = FloatTypes(22),
       .inputs = {Port("input", "T").MinRank(1)},
       .outputs = {{"output", "T"}},
       .attrs = {{"axis", -1}, {"p", 2}},
       .draw = DrawLpNormalization,
       .domain =
           [](Call& call, size_t) {
             const Estimate& x = call.Input(0);
             return AlongAxes({.large = 4, .exact_max = 3, .exact_partner = 3}, x,
                              {call.Axis("axis", x.rank())});
           },
       .formula = LpNormalization},
      {.name = "MeanVarianceNormalization",
       .versions = {9, 13},
       .types = FloatTypes(13),
       .inputs = {{"X", "T"}},
       .outputs = {{"Y", "T"}},
       .attrs = {Attr("axes", Attribute(Ints{0, 2, 3}))},
       .draw = DrawMeanVariance,
       .domain = [](Call& call,
                    size_t) { return AlongAxes(RowsFrom(0, 1), call.Input(0), MomentAxes(call)); },
       .formula = [](Call& call) -> Outputs {
         const Estimate& x = call.Input(0);
         return {MapAlong(call.arithmetic(), x, MomentAxes(call), {x.dtype}, UnitVariance)};
       }},
  };
}

}  // namespace oprig::reference
