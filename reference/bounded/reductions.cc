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
Bounded ReduceRows(const Bounded& operand, const Reducer& reduce) {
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

double Total(std::span<const double> terms) {
  double total = 0;
#pragma omp simd reduction(+ : total)
  for (size_t i = 0; i < terms.size(); ++i) total += terms[i];
  return total;
}

struct Terms {
  double total = 0;
  // These are of the finite terms.
  double magnitude = 0;
  double squares = 0;
  double fractions = 0;
};

Terms Survey(std::span<const double> terms) {
  double total = 0;
  double magnitude = 0;
  double squares = 0;
  double fractions = 0;
#pragma omp simd reduction(+ : total, magnitude, squares, fractions)
  for (size_t i = 0; i < terms.size(); ++i) {
    const double size = IsFinite(terms[i]) ? std::abs(terms[i]) : 0;
    total += terms[i];
    magnitude += size;
    squares += size * size;
    fractions += size - std::floor(size);
  }
  return {total, magnitude, squares, fractions};
}

// The total of the terms that are too small to move a partial sum of `magnitude`.
double Absorbed(std::span<const double> terms, double threshold) {
  double total = 0;
#pragma omp simd reduction(+ : total)
  for (size_t i = 0; i < terms.size(); ++i) {
    total += std::abs(terms[i]) < threshold ? std::abs(terms[i]) : 0;
  }
  return total;
}

// `whole_share` is the part of the usual error that remains where the terms sum exactly.
Bounded SumRows(const Bounded& x, double whole_share) {
  const Arithmetic& arithmetic = *x.arithmetic;
  const SumError error(arithmetic, static_cast<double>(x.cols));
  const double exact_limit = ExactSumLimit(arithmetic);
  const double overflow_limit = OverflowLimit(arithmetic);
  return Unrounded(ReduceRows(x, [&](Row row) {
    const Terms terms = Survey(row.value);
    const double carried = Total(row.radius);
    double own = error.Worst(terms.magnitude + carried);
    if (x.origin != Origin::kGiven) {
      double likely = error.Likely(terms.total, std::sqrt(terms.squares) + carried);
      if (x.origin == Origin::kDrawn) {
        likely += Absorbed(row.value, 2 * error.unit() * std::abs(terms.total));
      }
      own = std::min(own, likely);
    }
    if (carried == 0 && terms.fractions == 0 && terms.magnitude <= exact_limit) own *= whole_share;
    const bool overflows = carried < kInf && terms.magnitude + carried > overflow_limit;
    if (overflows) arithmetic.NoteOpen(kOverflow);
    return Ball{terms.total, Checked(terms.total, carried + own, overflows || carried == kInf)};
  }));
}

// The greatest element and how far up any element reaches, or an open one if there is a NaN.
Ball Greatest(Row row, const Arithmetic& arithmetic) {
  double best = -kInf;
  double nans = 0;
#pragma omp simd reduction(max : best) reduction(+ : nans)
  for (size_t i = 0; i < row.value.size(); ++i) {
    best = row.value[i] > best ? row.value[i] : best;
    nans += std::isnan(row.value[i]) ? 1 : 0;
  }
  if (nans > 0) {
    arithmetic.NoteOpen(kNanInOrdering);
    return {kNaN, kInf};
  }
  double reach = 0;
  bool open = false;
  for (size_t i = 0; i < row.radius.size(); ++i) {
    reach = std::max(reach, (row.value[i] - best) + row.radius[i]);
    open |= row.radius[i] == kInf;
  }
  return {best, Checked(best, reach, open)};
}

}  // namespace

Bounded Sum(const Bounded& x) { return SumRows(x, 0); }

// Whole terms sum exactly, but the two variants round them. They are admitted at float32's
// accuracy, so that the exact probe stays sharp for a narrow accumulator.
Bounded Mean(const Bounded& x, const Bounded& count) {
  const Arithmetic& arithmetic = *x.arithmetic;
  const double share = std::min(1.0, kFloat32Format.unit / arithmetic.accumulate.unit);
  const double underflow = static_cast<double>(x.cols) * arithmetic.Tiny(arithmetic.compute);
  return Widened(SumRows(x, share) / count, Constant(arithmetic, underflow));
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

Bounded Max(const Bounded& x) {
  return ReduceRows(x, [&](Row row) { return Greatest(row, *x.arithmetic); });
}

Bounded Min(const Bounded& x) { return -Max(-x); }

Bounded ArgMax(const Bounded& x, bool last) {
  return ReduceRows(x, [&](Row row) {
    const Ball best = Greatest(row, *x.arithmetic);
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
