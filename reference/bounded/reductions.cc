#include "reference/bounded/reductions.h"

#include "reference/bounded/elementwise.h"
#include "reference/bounded/kernel.h"
#include "reference/bounded/summation.h"

namespace oprig::reference {
namespace {

struct Row {
  std::span<const double> value;
  // Empty if exact.
  std::span<const double> radius;
};

template <typename Reducer>
Bounded ReduceRows(const Bounded& operand, Reducer reduce) {
  const Bounded x = Settled(operand);
  Bounded result{x.arithmetic, x.rows, 1, NewPlane(x.rows), NewPlane(x.rows)};
  const auto cols = static_cast<size_t>(x.cols);
  bool exact = true;
  for (int64_t i = 0; i < x.rows; ++i) {
    Row row{{x.value.get() + i * cols, cols}};
    if (x.radius) row.radius = {x.radius.get() + i * cols, cols};
    const Ball ball = reduce(row);
    result.value[i] = ball.v;
    result.radius[i] = ball.r;
    exact &= ball.r == 0;
  }
  if (exact) result.radius = nullptr;
  return result;
}

template <size_t N>
using Totals = std::array<Lanes, N>;

// Folds `term(element, its row's parameter)`, which gives N numbers, along the rows from `first`
// on, and gives a row in each lane. `start` changes nothing when it is combined.
template <size_t N, typename Term, typename Combine>
[[gnu::flatten]] Totals<N> FoldRows(const Bounded& x, int64_t first, Lanes parameter, double start,
                                    const Term term, const Combine combine) {
  const int64_t rows = std::min(kLanes, x.rows - first);
  const int64_t cols = x.cols;
  const double* value = x.value.get() + first * cols;
  const double* radius = x.radius ? x.radius.get() + first * cols : nullptr;
  const auto add = [&](Totals<N>& totals, const Totals<N>& terms) {
    for (size_t k = 0; k < N; ++k) totals[k] = combine(totals[k], terms[k]);
  };
  Totals<N> empty;
  empty.fill(Splat(start));
  // Each row's whole vectors first, where there are enough to pay for merging their lanes.
  const int64_t body = cols >= 4 * kLanes ? cols - cols % kLanes : 0;
  std::array<Totals<N>, kLanes> along;
  for (int64_t i = 0; i < rows && body > 0; ++i) {
    Totals<N> totals = empty;
    for (int64_t at = i * cols; at < i * cols + body; at += kLanes) {
      add(totals,
          term(Balls{LoadLanes(value + at), radius != nullptr ? LoadLanes(radius + at) : Lanes{}},
               Splat(parameter[i])));
    }
    along[i] = totals;
  }
  Totals<N> across = empty;
  for (int64_t lane = 0; lane < kLanes && body > 0; ++lane) {
    Totals<N> column{};
    for (size_t k = 0; k < N; ++k) {
      for (int64_t i = 0; i < kLanes; ++i) column[k][i] = along[i < rows ? i : 0][k][lane];
    }
    add(across, column);
  }
  for (int64_t j = body; j < cols; ++j) {
    add(across, term(Balls{LoadLanes(value + j, rows, cols),
                           radius != nullptr ? LoadLanes(radius + j, rows, cols) : Lanes{}},
                     parameter));
  }
  return across;
}

// `reduce(first row)` gives the results of that row and those after it.
template <typename Reducer>
Bounded ReduceInLanes(const Bounded& x, const Reducer& reduce) {
  Bounded result{x.arithmetic, x.rows, 1, NewPlane(x.rows), NewPlane(x.rows)};
  Lanes widest{};
  for (int64_t first = 0; first < x.rows; first += kLanes) {
    const Balls balls = reduce(first);
    const int64_t count = std::min(kLanes, x.rows - first);
    StoreLanes(balls.v, result.value.get() + first, count);
    StoreLanes(balls.r, result.radius.get() + first, count);
    widest = Greater(widest, balls.r);
  }
  if (Greatest(widest) == 0) result.radius = nullptr;
  return result;
}

// What other ways to a mean add to the error of its sum: each term may be scaled first, or it may
// be a running mean.
class MeanVariants {
 public:
  MeanVariants() = default;

  // Both round terms that would sum exactly. A scaled term may also underflow.
  MeanVariants(const Arithmetic& arithmetic, double count)
      : rounds_(1),
        underflow_(count * count * arithmetic.Tiny(arithmetic.compute)),
        floor_(count * std::max(64 * arithmetic.Tiny(arithmetic.compute), 0x1p-100)) {}

  // `rounding` is the bound that exact sums were spared. On long rows both parts grow without
  // limit, so they stop at 1% of the sums' `typical` size, or at the underflow of a short row.
  Lanes operator()(Lanes rounding, Lanes typical) const {
    const Lanes error = rounds_ * rounding + underflow_;
    const Lanes cap = Greater(Splat(floor_), typical / 100);
    return error < cap ? error : cap;
  }

 private:
  double rounds_ = 0;
  double underflow_ = 0;
  double floor_ = 0;
};

Bounded SumRows(const Bounded& operand, const MeanVariants variants) {
  const Bounded x = Settled(operand);
  const Arithmetic& arithmetic = *x.arithmetic;
  const SumError error(arithmetic, static_cast<double>(x.cols));
  const double exact_limit = ExactSumLimit(arithmetic);
  const double overflow_limit = OverflowLimit(arithmetic);
  const auto survey = [](Balls term, Lanes) {
    const Lanes size = IsFinite(term.v) ? Magnitude(term.v) : 0;
    return Totals<5>{term.v, term.r, size, size * size, IsWhole(size) ? 0 : size};
  };
  // The terms that are too small to move a partial sum.
  const auto absorbed = [](Balls term, Lanes threshold) {
    return Totals<1>{Magnitude(term.v) < threshold ? Magnitude(term.v) : 0};
  };
  Lanes overflowed{};
  Bounded sums = ReduceInLanes(x, [&](int64_t first) {
    const auto [total, carried, magnitude, squares, fractions] =
        FoldRows<5>(x, first, Lanes{}, 0, survey, std::plus());
    Lanes own = error.Worst(magnitude + carried);
    if (x.origin != Origin::kGiven) {
      Lanes likely = error.Likely(total, SquareRoots(squares) + carried);
      if (x.origin == Origin::kDrawn) {
        likely +=
            FoldRows<1>(x, first, 2 * error.unit() * Magnitude(total), 0, absorbed, std::plus())[0];
      }
      own = likely < own ? likely : own;
    }
    const Mask exact = (carried == 0) & (fractions == 0) & (magnitude <= exact_limit);
    own = (exact ? 0 : own) + variants(exact ? own : 0, Magnitude(total) + SquareRoots(squares));
    const Mask overflows = (carried < kInf) & (magnitude + carried > overflow_limit);
    overflowed = overflows ? 1 : overflowed;
    return Balls{total, Checked(total, carried + own, overflows | (carried == kInf))};
  });
  if (Greatest(overflowed) > 0) arithmetic.NoteOpen(kOverflow);
  arithmetic.NoteRule("sums of K = ", x.cols,
                      " terms: ", x.origin == Origin::kGiven ? kWorstRule : kLikelyRule);
  // In a shorter sum the worst case may be the lesser bound.
  if (x.origin == Origin::kZeroMean && !x.radius && x.cols >= 64) sums.scatter = error.scatter();
  return Unrounded(sums);
}

}  // namespace

Bounded Sum(const Bounded& x) { return SumRows(x, {}); }

Bounded Mean(const Bounded& x, const Bounded& count) {
  const Arithmetic& arithmetic = *x.arithmetic;
  const Bounded sums = SumRows(x, arithmetic.Admits("a running mean, or one of scaled terms")
                                      ? MeanVariants(arithmetic, static_cast<double>(x.cols))
                                      : MeanVariants());
  Bounded mean = sums / count;
  mean.scatter = sums.scatter;
  return mean;
}

Bounded Mean(const Bounded& x) {
  return Mean(x, Constant(*x.arithmetic, static_cast<double>(x.cols)));
}

Bounded Product(const Bounded& x) {
  const Arithmetic& arithmetic = *x.arithmetic;
  const double unit = arithmetic.Unit(arithmetic.accumulate);
  const double least = std::max(arithmetic.accumulate.min_normal, arithmetic.compute.min_normal);
  return Unrounded(ReduceRows(x, [&](Row row) {
    double product = 1;
    // Some order meets all the large factors first, and another all the small ones.
    double large = 1;
    double small = 1;
    double growth = 1;
    bool whole = row.radius.empty();
    bool doubt = false;
    for (size_t i = 0; i < row.value.size(); ++i) {
      const Ball factor{row.value[i], row.radius.empty() ? 0 : row.radius[i]};
      const double size = std::abs(factor.v);
      product *= factor.v;
      doubt |= SignInDoubt(factor);
      if (size == 0 || !IsFinite(size)) continue;
      (size > 1 ? large : small) *= size;
      growth *= (1 + factor.r / size) * (1 + unit);
      whole &= size == std::floor(size);
    }
    const bool out_of_range = large * growth > OverflowLimit(arithmetic) || small < least;
    if (out_of_range) arithmetic.NoteOpen("an intermediate result overflows or underflows");
    const bool exact = whole && large <= ExactSumLimit(arithmetic);
    const double radius = exact ? 0 : std::abs(product) * (growth - 1);
    return Ball{product, Checked(product, radius, doubt || out_of_range)};
  }));
}

// The radius is how far up any element reaches. To a device that flushes, subnormals and zero are
// all equal, so it may pass on any of them as it is.
Bounded Max(const Bounded& x) {
  if (x.unrounded) return Max(Settled(x));
  const auto greater = [](Lanes a, Lanes b) { return Greater(a, b); };
  const auto survey = [](Balls e, Lanes) { return Totals<2>{e.v, IsNan(e.v) ? Splat(1) : 0}; };
  const auto reach = [tiny = x.arithmetic->Tiny(x.arithmetic->compute)](Balls e, Lanes best) {
    const Mask tied = (Magnitude(e.v) < tiny) & (Magnitude(best) < tiny);
    const Lanes up = (e.v - best) + e.r;
    return Totals<2>{tied ? Greater(up, best - e.v) : up, e.r};
  };
  Lanes any_nan{};
  const Bounded greatest = ReduceInLanes(x, [&](int64_t first) {
    const auto [best, nan] = FoldRows<2>(x, first, Lanes{}, -kInf, survey, greater);
    const auto [r, widest] =
        x.radius ? FoldRows<2>(x, first, best, 0, reach, greater) : Totals<2>{};
    any_nan = Greater(any_nan, nan);
    return Balls{nan > 0 ? kNaN : best, Checked(best, r, (widest == kInf) | (nan > 0))};
  });
  if (Greatest(any_nan) > 0) x.arithmetic->NoteOpen(kNanInOrdering);
  return greatest;
}

Bounded Min(const Bounded& x) { return -Max(-x); }

Bounded ArgMax(const Bounded& x, bool last) {
  const Bounded greatest = Max(x);
  return ReduceRows(x, [&, next = int64_t{0}](Row row) mutable {
    const Ball best{greatest.value[next], greatest.RadiusAt(next)};
    ++next;
    if (best.r == kInf) return Ball{0, kInf};
    const size_t at =
        last ? row.value.rend() - 1 - std::find(row.value.rbegin(), row.value.rend(), best.v)
             : std::ranges::find(row.value, best.v) - row.value.begin();
    for (size_t i = 0; i < row.radius.size(); ++i) {
      const double slack = row.radius[i] + row.radius[at];
      if (i != at && slack > 0 && best.v - row.value[i] <= slack) {
        x.arithmetic->NoteOpen("rounding may change which element is the greatest");
        return Ball{static_cast<double>(at), kInf};
      }
    }
    return Ball{static_cast<double>(at), 0};
  });
}

}  // namespace oprig::reference
