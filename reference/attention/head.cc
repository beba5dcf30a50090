#include "reference/attention/head.h"

#include <algorithm>
#include <vector>

#include "reference/bounded/dot.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/bounded/reductions.h"
#include "reference/bounded/softmax.h"

namespace oprig::reference {
namespace {

double UnitOf(const Arithmetic& arithmetic, DType dtype) {
  return std::max(arithmetic.Unit(arithmetic.compute), arithmetic.Unit(FormatOf(dtype)));
}

// Adds `extra(value, row)` to the radius of each finite element.
template <typename Extra>
Bounded WidenedBy(const Bounded& x, const Extra& extra) {
  Bounded y = x;
  y.radius = NewPlane(x.size());
  for (int64_t row = 0; row < x.rows; ++row) {
    for (int64_t i = row * x.cols, end = i + x.cols; i < end; ++i) {
      y.radius[i] = x.RadiusAt(i) + (IsFinite(x.value[i]) ? extra(x.value[i], row) : 0);
    }
  }
  return y;
}

// Keys are masked with -Inf or with the type's lowest number, whose sum with a score may overflow,
// to no effect. These keep such scores out of the arithmetic. kSlack is for the roundings that a
// score has yet to go through: four of bfloat16's.
constexpr double kSlack = 1.0 / 64;
// exp(-746) is 0 in every format.
constexpr double kNegligible = 746;

// Scores that are surely below `floor(row)` become exactly that.
template <typename Floor>
Bounded Raised(const Bounded& scores, const Floor& floor) {
  Bounded raised = scores;
  raised.value = NewPlane(scores.size());
  raised.radius = NewPlane(scores.size());
  for (int64_t row = 0; row < scores.rows; ++row) {
    const double least = floor(row);
    for (int64_t i = row * scores.cols, end = i + scores.cols; i < end; ++i) {
      const double v = scores.value[i];
      const bool below = std::max(v * (1 - kSlack), v * (1 + kSlack)) + scores.RadiusAt(i) < least;
      raised.value[i] = below ? least : v;
      raised.radius[i] = below ? 0 : scores.RadiusAt(i);
    }
  }
  return raised;
}

Bounded WithoutNegligible(const Bounded& scores) {
  return Raised(scores, [&](int64_t row) {
    double top = -kInf;
    for (int64_t i = row * scores.cols, end = i + scores.cols; i < end; ++i) {
      const double v = scores.value[i];
      top = std::max(top, v - kSlack * std::abs(v) - scores.RadiusAt(i));
    }
    return top - kNegligible;
  });
}

// How often a running maximum can rise along a row, from either end. Ties count, since rounding
// may break them.
double Rises(const Bounded& scores, int64_t row, double greatest) {
  const auto count = [&](int64_t first, int64_t step) {
    int64_t rises = 0;
    double top = std::nextafter(greatest - kNegligible, kInf);
    for (int64_t j = 0; j < scores.cols; ++j) {
      const double score = scores.value[first + j * step];
      rises += score >= top ? 1 : 0;
      top = std::max(top, score);
    }
    return static_cast<double>(rises);
  };
  return std::max(count(row * scores.cols, 1), count((row + 1) * scores.cols - 1, -1));
}

// Two variants. Online, each rise of the maximum multiplies what came before by one more rounded
// exponential, and so does the merging of split rows; the arguments add up to the plain one. And
// with log2 e folded into the scale, a score and the maximum are rounded before they are
// subtracted.
Bounded Exponentials(const Bounded& scores, DType dtype) {
  const Arithmetic& arithmetic = *scores.arithmetic;
  if (!arithmetic.Admits("an online softmax"))
    return RoundedTo(Exp(RoundedTo(Shifted(scores), dtype)), dtype);
  const double unit = arithmetic.Unit(arithmetic.compute);
  const double per_rise = Exp(Constant(arithmetic, 0)).RadiusAt(0) + 2 * unit;
  const Bounded greatest = Max(scores);
  std::vector<double> drift(scores.rows);
  for (int64_t row = 0; row < scores.rows; ++row) {
    drift[row] = (Rises(scores, row, greatest.value[row]) + 1) * per_rise +
                 4 * unit * std::abs(greatest.value[row]);
  }
  const Bounded shifted = WidenedBy(RoundedTo(Shifted(scores), dtype), [&](double v, int64_t row) {
    return drift[row] + 2 * unit * std::abs(v);
  });
  return RoundedTo(Exp(shifted), dtype);
}

// To each of the types that it has not just been rounded to.
Bounded Converted(Bounded x, DType from, std::initializer_list<DType> types) {
  for (const DType to : types) {
    if (to != from) x = RoundedTo(x, to);
    from = to;
  }
  return x;
}

}  // namespace

Bounded AsFactor(const Bounded& x, double scale, DType dtype) {
  if (scale == 0 || scale == 1) return Settled(x);
  const Arithmetic& arithmetic = *x.arithmetic;
  const FloatFormat& format = FormatOf(dtype);
  const double root = std::sqrt(scale);
  const double unit = UnitOf(arithmetic, dtype);
  const double tiny = std::max(arithmetic.Tiny(format), arithmetic.Tiny(arithmetic.compute)) / root;
  const double limit = std::min(format.max, arithmetic.compute.max) / root;
  return WidenedBy(Settled(x), [&](double v, int64_t) {
    if (std::abs(v) <= limit) return unit * std::abs(v) + tiny;
    arithmetic.NoteOpen(kOverflow);
    return kInf;
  });
}

// The root of the scale is off by 2u from 1 / sqrt(size) and its own square root, which the
// function body takes in float32 for every type, and is rounded to the tensors' type. Both factors
// have that.
Bounded Scores(const Bounded& queries, const Bounded& keys, double scale, DType dtype) {
  const Arithmetic& arithmetic = *queries.arithmetic;
  const double relative = 2 * (2 * UnitOf(arithmetic, DType::kFloat32) + UnitOf(arithmetic, dtype));
  Bounded product = Dot(queries, keys, std::nullopt, scale);
  if (scale == 1) return product;
  return WidenedBy(product, [=](double v, int64_t) { return relative * std::abs(v); });
}

Bounded SoftCapped(const Bounded& scores, double cap, DType dtype) {
  // tanh(-20) is -1 in every format.
  const Bounded x = RoundedTo(Raised(scores, [=](int64_t) { return -20 * cap; }), dtype);
  Bounded capped = cap * RoundedTo(Tanh(RoundedTo(x / cap, dtype)), dtype);
  // Saturation makes runs of equal values.
  capped.origin = Origin::kGiven;
  return capped;
}

Weighting::Weighting(const Bounded& scores, const AttentionTypes& types)
    : types_(types),
      weights_(Exponentials(Settled(Converted(RoundedTo(WithoutNegligible(scores), types.scores),
                                              types.scores, {types.softmax})),
                            types.softmax)),
      total_(RoundedTo(Sum(weights_), types.softmax)) {}

Bounded Weighting::Probabilities() const { return RoundedTo(weights_ / total_, types_.softmax); }

// The division may come before the product or after it. So each weight takes the roundings of a
// probability, the sum may overflow as one of weights does, and underflow as one of probabilities.
// The error of the total is common to the row, and is counted once.
Bounded Weighting::Average(const Bounded& values) const {
  const Arithmetic& arithmetic = *values.arithmetic;
  const Bounded total = ValuesOf(total_);
  const Bounded shares = Converted(RoundedTo(weights_ / total, types_.softmax), types_.softmax,
                                   {types_.scores, types_.values});
  const double underflow = static_cast<double>(values.rows) * arithmetic.Tiny(arithmetic.compute);
  return Widened(Dot(shares * total, values) / total_, Constant(arithmetic, underflow));
}

}  // namespace oprig::reference
