#include "reference/recurrent/feedback.h"

#include <algorithm>

#include "reference/bounded/dot.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/gemm.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

constexpr double kMargin = 4;

// Exact, whatever the device's arithmetic.
template <typename Function>
Bounded Mapped(const Bounded& x, const Function& function) {
  Bounded y{x.arithmetic, x.rows, x.cols, NewPlane(x.size())};
  std::transform(x.value.get(), x.value.get() + x.size(), y.value.get(), function);
  return y;
}

Bounded Squared(const Bounded& x) {
  return Mapped(x, [](double v) { return v * v; });
}

// What the margin adds to the radii of `x`.
Bounded MarginOf(const Bounded& x) {
  return Mapped(RadiiOf(x), [](double r) { return (kMargin - 1) * r; });
}

// Writes `count` columns of `from` into `to`, from column `first` on.
void Place(const Bounded& from, int64_t count, int64_t first, const Bounded& to) {
  for (int64_t i = 0; i < to.rows; ++i) {
    const int64_t at = i * to.cols + first;
    std::copy_n(from.value.get() + i * from.cols, count, to.value.get() + at);
    if (from.radius) std::copy_n(from.radius.get() + i * from.cols, count, to.radius.get() + at);
  }
}

}  // namespace

Bounded WithMargin(Feedback feedback, const std::function<Bounded(const Bounded&)>& function,
                   const Bounded& x) {
  if (feedback == Feedback::kLinear) return function(x);
  return Widened(function(x), MarginOf(function(ValuesOf(x))));
}

Bounded WithMargin(Feedback feedback, const Bounded& x) {
  return feedback == Feedback::kLinear ? x : Widened(x, MarginOf(x));
}

GateSum::GateSum(const Arithmetic& arithmetic, Feedback feedback, const Estimate& w,
                 const Estimate& r, const Estimate& biases)
    : feedback_(feedback), inputs_(w.dim(1)), units_(r.dim(1)) {
  const Estimate all = Transposed(Concatenated(std::array{w, r, biases}, 1), {1, 0});
  weights_ = Settled(Load(arithmetic, all, 0, all.dim(0), all.dim(1)));
  weights_.origin = std::min(w.origin, r.origin);
  squares_ = Squared(RowsOf(weights_, inputs_, units_));
}

// x, h and a 1 for each bias, side by side.
Bounded GateSum::Operands(const Bounded& x, const Bounded& h) const {
  Bounded all{x.arithmetic, x.rows, weights_.rows, NewPlane(x.rows * weights_.rows)};
  std::fill_n(all.value.get(), all.size(), 1.0);
  if (x.radius || h.radius) {
    all.radius = NewPlane(all.size());
    std::fill_n(all.radius.get(), all.size(), 0.0);
  }
  Place(x, inputs_, 0, all);
  Place(h, units_, inputs_, all);
  return all;
}

// The same R acts at every step, so errors line up with its leading eigenvector, and grow faster
// than quadrature says. For n units that eigenvalue exceeds the rows' length by less than a part in
// sqrt(n), and twice that is allowed. Up to 4 units, sqrt(n) is less, and is the worst case.
Bounded GateSum::Carried(const Bounded& h) const {
  const double root = std::sqrt(static_cast<double>(units_));
  const double gain = std::min(root, 1 + 2 / root);
  const Bounded sums{h.arithmetic, h.rows, squares_.cols, NewPlane(h.rows * squares_.cols)};
  PlainProduct(h.rows, units_, sums.cols, Squared(RadiiOf(h)).value.get(), squares_.value.get(),
               sums.value.get());
  return Mapped(sums, [=](double sum) { return gain * std::sqrt(sum); });
}

Bounded GateSum::operator()(const Bounded& x, const Bounded& h) const {
  const Bounded input = Settled(x);
  const Bounded state = Settled(h);
  const bool quadrature = feedback_ == Feedback::kQuadrature && units_ > 0 && state.radius &&
                          std::all_of(state.radius.get(), state.radius.get() + state.size(),
                                      [](double r) { return r < kInf; });
  Bounded sum = quadrature
                    ? Widened(Dot(Operands(input, ValuesOf(state)), weights_), Carried(state))
                    : Dot(Operands(input, state), weights_);
  sum.terms = weights_.rows;
  return sum;
}

}  // namespace oprig::reference
