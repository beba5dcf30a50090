// Sum, Mean and LRN: each output adds up a few terms, across inputs or across channels.
#include <algorithm>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/reductions.h"
#include "reference/pointwise.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// A matrix whose columns are the one-row `terms`, broadcast to one length.
Bounded SideBySide(Slices terms) {
  const int64_t rows = std::ranges::max(terms, {}, &Bounded::cols).cols;
  const int64_t cols = std::ssize(terms);
  Bounded matrix{terms[0].arithmetic, rows, cols, NewPlane(rows * cols), NewPlane(rows * cols)};
  for (int64_t col = 0; col < cols; ++col) {
    const Bounded term = Expanded(Settled(terms[col]), 1, rows);
    for (int64_t row = 0; row < rows; ++row) {
      matrix.value[row * cols + col] = term.value[row];
      matrix.radius[row * cols + col] = term.RadiusAt(row);
    }
  }
  return matrix;
}

Bounded SumOfInputs(Slices in) {
  // Two terms have one order, so their sum is known to the bit.
  if (in.size() == 2) return in[0] + in[1];
  const Bounded total = Sum(SideBySide(in));
  return Reshaped(total, 1, total.rows);
}

Bounded MeanOfInputs(Slices in) {
  const Bounded mean = Mean(SideBySide(in));
  return Reshaped(mean, 1, mean.rows);
}

Op AcrossInputs(std::string_view name, std::string_view output, Bounded (*formula)(Slices)) {
  return {.name = name,
          .versions = {8, 13},
          .types = FloatTypes(13),
          .inputs = {Port("data_0", "T").Variadic()},
          .outputs = {{output, "T"}},
          .draw =
              [](Draft& draft) {
                DrawOperands(std::vector<std::string_view>(draft.Between(1, 5), "data_0"))(draft);
              },
          .domain = [](Call& call, size_t) { return Domain{.terms = std::ssize(call.Inputs())}; },
          .formula = [formula](Call& call) -> Outputs {
            return {Map(call.arithmetic(), call.Inputs(), call.Input(0).dtype,
                        [&](Slices in) { return in.size() == 1 ? in[0] : formula(in); })};
          }};
}

// Variant: a running sum that starts from the bias, and from one channel to the next adds the
// square that enters and subtracts the one that leaves. By channel c it has rounded width + 2c
// times, each time at no more than twice the greatest total so far, since two windows hold all its
// terms. It is admitted up to 1% of the total, so that a huge neighbour hides nothing.
Bounded RunningSumError(const Bounded& totals, int64_t width) {
  const double unit = totals.arithmetic->Unit(totals.arithmetic->accumulate);
  Bounded error{totals.arithmetic, totals.rows, totals.cols, NewPlane(totals.size())};
  for (int64_t row = 0; row < totals.rows; ++row) {
    double greatest = 0;
    for (int64_t c = 0; c < totals.cols; ++c) {
      const double total = std::abs(totals.value[row * totals.cols + c]);
      if (IsFinite(total)) greatest = std::max(greatest, total);
      const double drift = static_cast<double>(width + 2 * c) * unit * 2 * greatest;
      error.value[row * totals.cols + c] = std::min(drift, total / 100);
    }
  }
  return error;
}

Outputs Lrn(Call& call) {
  const Estimate& x = call.Input("X");
  const int64_t size = call.Int("size");
  Require(size >= 1, "'size' must be at least 1, not ", size);
  if (x.size() == 0) return {x};
  const int64_t channels = x.dim(1);
  const int64_t before = std::min((size - 1) / 2, channels - 1);
  const int64_t width = before + 1 + std::min(size / 2, channels - 1);
  std::vector<int32_t> taps(ElementCount(Shape{channels, width}));
  for (int64_t i = 0; i < std::ssize(taps); ++i) {
    const int64_t channel = i / width + i % width - before;
    taps[i] = static_cast<int32_t>(channel < channels ? channel : -1);
  }
  const Arithmetic& arithmetic = call.arithmetic();
  const Bounded scale = Constant(arithmetic, call.Float("alpha")) / static_cast<double>(size);
  return {MapAlong(arithmetic, x, {1}, {x.dtype}, [&](const Bounded& rows) {
    const Bounded windows =
        Reshaped(GatherColumns(Settled(rows * rows), taps, 0), rows.size(), width);
    const Bounded totals =
        call.Float("bias") + scale * Reshaped(Sum(windows), rows.rows, rows.cols);
    const double beta = call.Float("beta");
    Bounded y = rows / Pow(WithVariant(totals, RunningSumError(totals, width),
                                       "a running sum over the channels"),
                           Constant(arithmetic, beta));
    if (beta == std::trunc(beta)) return y;
    // The text's "^beta" has no value there. C's pow gives Inf, and square roots give NaN.
    return OpenWhereWild(
        y, totals, [](double v) { return v == -kInf; }, "a fractional power of -Inf");
  })};
}

void DrawLrn(Draft& draft) {
  draft.Input("X", draft.Chance(0.7) ? draft.Dims(4, 4) : draft.Dims(3, 5));
  draft.Set("size", draft.Pick<int64_t>({1, 2, 3, 3, 4, 5, 5, 7}));
  draft.Maybe("alpha", draft.Pick({0.002F, 0.1F, 1.0F}));
  draft.Maybe("beta", draft.Pick({0.5F, 0.6F, 1.0F}));
  draft.Maybe("bias", draft.Pick({0.5F, 2.0F}));
}

}  // namespace

Ops ShortSumsOps() {
  return {
      AcrossInputs("Sum", "sum", SumOfInputs),
      AcrossInputs("Mean", "mean", MeanOfInputs),
      {.name = "LRN",
       .versions = {1, 13},
       .types = FloatTypes(13),
       .inputs = {Port("X", "T").MinRank(2)},
       .outputs = {{"Y", "T"}},
       .attrs = {Attr("size", AttrType::kInt).Required(), Attr("alpha", 0.0001F),
                 Attr("beta", 0.75F), Attr("bias", 1.0F)},
       .draw = DrawLrn,
       .domain =
           [](Call& call, size_t) {
             return Domain{.terms = std::clamp<int64_t>(call.Int("size"), 1, kMaxElements)};
           },
       .formula = Lrn},
  };
}

}  // namespace oprig::reference
