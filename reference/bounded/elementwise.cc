#include "reference/bounded/elementwise.h"

#include "reference/bounded/exact_zip.h"
#include "reference/bounded/kernel.h"
#include "reference/bounded/summation.h"

namespace oprig::reference {
namespace {

template <typename Op>
Bounded WithValues(const Bounded& x, const Op& op) {
  Bounded result = x;
  result.value = NewPlane(x.size());
  std::transform(x.value.get(), x.value.get() + x.size(), result.value.get(), op);
  return result;
}

// For the result of an ordering, which has opened where `subject` is NaN.
void NoteNan(const Zipped& zipped, const Bounded& subject) {
  const double* value = subject.value.get();
  if (zipped.any_open &&
      std::any_of(value, value + subject.size(), [](double v) { return std::isnan(v); })) {
    subject.arithmetic->NoteOpen(kNanInOrdering);
  }
}

// `sign` is 1 for the greater, and -1 for the lesser. To a device that flushes, subnormals and zero
// are all equal, so it may pass on either operand as it is.
Bounded Chosen(const Bounded& a, const Bounded& b, double sign) {
  const double tiny = a.arithmetic->Tiny(a.arithmetic->compute);
  Mask doubt{};
  std::optional<Bounded> exact = ZipExact(a, b, [=, &doubt](Lanes x, Lanes y) {
    doubt |= IsNan(x) | IsNan(y) | ((x != y) & (Greater(Magnitude(x), Magnitude(y)) < tiny));
    return Extreme(Balls{x, Lanes{}}, Balls{y, Lanes{}}, sign).v;
  });
  if (exact && Greatest(doubt != 0 ? Splat(1) : 0) == 0) {
    exact->origin = Origin::kGiven;
    return std::move(*exact);
  }
  Zipped zipped = ZipSettled(a, b, [=](Balls x, Balls y) {
    const auto [v, reach] = Extreme(x, y, sign);
    const Mask tied = (Magnitude(x.v) < tiny) & (Magnitude(y.v) < tiny);
    const Lanes r = tied ? Greater(reach, Magnitude(x.v - y.v)) : reach;
    return Balls{v, Checked(v, r, EitherOpen(x, y) | IsNan(x.v) | IsNan(y.v))};
  });
  NoteNan(zipped, a);
  NoteNan(zipped, b);
  // Clamping makes runs of equal values.
  zipped.result.origin = Origin::kGiven;
  return std::move(zipped.result);
}

// The margin is for a `b` so much smaller than `a` that their difference loses it.
Balls Hull(Balls a, Balls b) {
  const Mask same = (a.v == b.v) | (IsNan(a.v) & IsNan(b.v));
  const Lanes r = Greater(a.r, (same ? 0 : Magnitude(a.v - b.v) * (1 + 0x1p-51)) + b.r);
  return {a.v, Checked(a.v, r, EitherOpen(a, b) | (~same & ~IsFinite(a.v)))};
}

// The sum of a matrix product and what it may have been accumulated onto.
Bounded Accumulated(const Bounded& product, const Bounded& start) {
  const SumError error(*product.arithmetic, static_cast<double>(product.terms));
  const bool drawn = product.origin != Origin::kGiven;
  const double exact_limit =
      product.radius || start.radius ? -1 : ExactSumLimit(*product.arithmetic);
  // The product's own radius is at least this share of any of its partial sums.
  const auto terms = static_cast<double>(product.terms);
  const double share = error.unit() * (drawn ? std::sqrt(terms) : terms);
  const double overflow_limit = product.arithmetic->accumulate.max;
  // An infinite product has no radius to tell of its finite terms. They may overflow the other way,
  // and make a NaN, with any start that is not lost beside the greatest number.
  const double absorbed = overflow_limit * error.unit() / 2;
  Lanes overflowed{};
  Bounded sum = Zip(product, start, [=, &overflowed](Balls x, Balls y) {
    const Lanes size = Magnitude(y.v);
    const Mask exact = IsWhole(size) & (size + Magnitude(x.v) <= exact_limit);
    const Lanes own = drawn ? error.Likely(size, Lanes{}) : error.Worst(size);
    const Mask opposed = (x.v * y.v < 0) & ~IsFinite(x.v) & (size > absorbed);
    const Mask overflows =
        IsFinite(y.v) & (x.r < kInf) & (opposed | (size + x.r / share > overflow_limit));
    overflowed = overflows ? 1 : overflowed;
    const Balls total = Wider(Plus(x, y), exact ? 0 : own);
    return Balls{total.v, overflows ? kInf : total.r};
  });
  if (Greatest(overflowed) > 0) product.arithmetic->NoteOpen(kOverflow);
  return sum;
}

}  // namespace

Bounded operator+(const Bounded& a, const Bounded& b) {
  if (a.terms < b.terms) return b + a;
  if (a.terms > 0) return Unrounded(Accumulated(Settled(a), Settled(b)));
  if (const std::optional<Bounded> exact = ZipExact(a, b, std::plus())) return Unrounded(*exact);
  return Unrounded(ZipSettled(a, b, [](Balls x, Balls y) { return Plus(x, y); }).result);
}

Bounded operator-(const Bounded& a, const Bounded& b) {
  if (a.terms > 0 || b.terms > 0) return a + -b;
  if (const std::optional<Bounded> exact = ZipExact(a, b, std::minus())) return Unrounded(*exact);
  return Unrounded(ZipSettled(a, b, [](Balls x, Balls y) { return Minus(x, y); }).result);
}

Bounded operator*(const Bounded& a, const Bounded& b) {
  if (const std::optional<Bounded> exact = ZipExact(a, b, std::multiplies()))
    return Unrounded(*exact);
  return Unrounded(ZipSettled(a, b, [](Balls x, Balls y) { return Times(x, y); }).result);
}

Bounded operator/(const Bounded& a, const Bounded& b) {
  a.arithmetic->Admits("a quotient as a product with the reciprocal");
  const Zipped zipped = ZipSettled(a, b, Divider(*a.arithmetic));
  if (zipped.any_open && a.arithmetic->open_reasons().empty()) {
    a.arithmetic->NoteOpen("a divisor may be zero, or its reciprocal overflows");
  }
  return Unrounded(zipped.result);
}

Bounded operator-(const Bounded& x) { return WithValues(x, std::negate()); }

Bounded Abs(const Bounded& x) {
  Bounded result = WithValues(x, [](double v) { return std::abs(v); });
  result.origin = std::min(x.origin, Origin::kDrawn);
  return result;
}

Bounded Max(const Bounded& a, const Bounded& b) { return Chosen(a, b, 1); }

Bounded Min(const Bounded& a, const Bounded& b) { return Chosen(a, b, -1); }

Bounded BySign(const Bounded& x, const Bounded& negative, const Bounded& otherwise) {
  const auto choose = [](Balls sign, Balls below, Balls above) {
    const Balls both = Hull(below, above);
    const Mask doubt = SignInDoubt(sign);
    const Mask is_negative = sign.v < 0;
    const Lanes r = doubt ? both.r : (is_negative ? below.r : above.r);
    return Balls{doubt | is_negative ? below.v : above.v, IsNan(sign.v) ? kInf : r};
  };
  Zipped zipped = ZipAll(choose, Settled(x), Settled(negative), Settled(otherwise));
  NoteNan(zipped, x);
  return std::move(zipped.result);
}

Bounded Either(const Bounded& a, const Bounded& b) {
  return Zip(Settled(a), Settled(b), [](Balls x, Balls y) { return Hull(x, y); });
}

Bounded Widened(const Bounded& x, const Bounded& extra) {
  Bounded result = Zip(x, extra, [](Balls a, Balls more) { return Wider(a, more.v); });
  result.origin = std::min(x.origin, result.origin);
  result.unrounded = x.unrounded;
  return result;
}

Bounded WithVariant(const Bounded& x, const Bounded& extra, std::string_view name) {
  return x.arithmetic->Admits(name) ? Widened(x, extra) : x;
}

Bounded WithRoundings(const Bounded& x, double count, const Bounded& subject) {
  const Arithmetic& arithmetic = *x.arithmetic;
  const double share = count * arithmetic.ForVariant(arithmetic.Unit(arithmetic.compute));
  return Widened(x, WithValues(ValuesOf(subject), [=](double v) { return share * v; }));
}

Bounded ValuesOf(const Bounded& x) { return {x.arithmetic, x.rows, x.cols, x.value}; }

Bounded RadiiOf(const Bounded& x) { return {x.arithmetic, x.rows, x.cols, WithRadius(x).radius}; }

Bounded OpenWhereWild(const Bounded& x, const Bounded& subject, bool (*test)(double),
                      std::string_view reason) {
  int64_t wild = 0;
  for (int64_t i = 0, size = subject.size(); i < size; ++i)
    wild += IsFinite(subject.value[i]) ? 0 : 1;
  return wild == 0 ? x : OpenWhere(x, subject, test, reason);
}

Bounded OpenWhere(const Bounded& x, const Bounded& subject, bool (*test)(double),
                  std::string_view reason) {
  if (std::none_of(subject.value.get(), subject.value.get() + subject.size(), test)) return x;
  x.arithmetic->NoteOpen(reason);
  Bounded result = Zip(x, subject, [=](Ball a, Ball s) {
    return Ball{a.v, test(s.v) ? kInf : a.r};
  });
  result.origin = std::min(x.origin, result.origin);
  result.unrounded = x.unrounded;
  return result;
}

}  // namespace oprig::reference
