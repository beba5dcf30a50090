#include "reference/bounded/elementwise.h"

#include "reference/bounded/kernel.h"
#include "reference/bounded/summation.h"

namespace oprig::reference {
namespace {

using enum Exactness;

bool EitherOpen(Ball a, Ball b) { return (a.r == kInf) | (b.r == kInf); }

template <typename Op>
Bounded WithValues(const Bounded& x, const Op& op) {
  Bounded result = x;
  result.value = NewPlane(x.size());
  std::transform(x.value.get(), x.value.get() + x.size(), result.value.get(), op);
  return result;
}

bool HasNan(const Bounded& x) {
  int64_t count = 0;
  for (int64_t i = 0; i < x.size(); ++i) count += std::isnan(x.value[i]) ? 1 : 0;
  return count > 0;
}

Bounded OpenWhereNan(const Bounded& x, const Bounded& subject) {
  if (!HasNan(subject)) return x;
  return OpenWhere(
      x, subject, [](double v) { return std::isnan(v); }, kNanInOrdering);
}

Ball Hull(Ball a, Ball b) {
  const bool same = (a.v == b.v) | (std::isnan(a.v) & std::isnan(b.v));
  const double r = std::max(a.r, (same ? 0 : std::abs(a.v - b.v)) + b.r);
  return {a.v, Checked(a.v, r, EitherOpen(a, b) | (!same & !IsFinite(a.v)))};
}

// The sum of a matrix product and what it may have been accumulated onto.
Bounded Accumulated(const Bounded& product, const Bounded& start) {
  const SumError error(*product.arithmetic, static_cast<double>(product.terms));
  const bool drawn = product.origin != Origin::kGiven;
  const double exact_limit =
      product.radius || start.radius ? -1 : ExactSumLimit(*product.arithmetic);
  return Zip<kLost>(product, start, [=](Ball x, Ball y) {
    const double v = x.v + y.v;
    const double size = std::abs(y.v);
    const bool exact = (size == std::floor(size)) & (size + std::abs(x.v) <= exact_limit);
    const double own = drawn ? error.Likely(size, 0) : error.Worst(size);
    return Ball{v, Checked(v, x.r + y.r + (exact ? 0 : own), EitherOpen(x, y))};
  });
}

}  // namespace

Bounded operator+(const Bounded& a, const Bounded& b) {
  if (a.terms < b.terms) return b + a;
  if (a.terms > 0) return Unrounded(Accumulated(Settled(a), Settled(b)));
  return Unrounded(Zip<kKept>(Settled(a), Settled(b), [](Ball x, Ball y) {
    const double v = x.v + y.v;
    return Ball{v, Checked(v, x.r + y.r, EitherOpen(x, y))};
  }));
}

Bounded operator-(const Bounded& a, const Bounded& b) { return a + -b; }

Bounded operator*(const Bounded& a, const Bounded& b) {
  return Unrounded(Zip<kKept>(Settled(a), Settled(b), [](Ball x, Ball y) {
    const double v = x.v * y.v;
    const double r = std::abs(x.v) * y.r + std::abs(y.v) * x.r + x.r * y.r;
    const bool doubt = (!IsFinite(v)) & (SignInDoubt(x) | SignInDoubt(y));
    return Ball{v, Checked(v, r, EitherOpen(x, y) | doubt)};
  }));
}

Bounded operator/(const Bounded& a, const Bounded& b) {
  const double unit = a.arithmetic->Unit(a.arithmetic->compute);
  const double tiny = a.arithmetic->Tiny(a.arithmetic->compute);
  return Unrounded(Zip<kLost>(Settled(a), Settled(b), [=](Ball x, Ball y) {
    const double v = x.v / y.v;
    const double carried = (x.r + std::abs(v) * y.r) / (std::abs(y.v) - y.r);
    // The reciprocal is off by unit / |y| + tiny, and x multiplies that.
    const double reciprocal = unit * (std::abs(v) + carried) + tiny * std::abs(x.v);
    const bool doubt = SignInDoubt(y) | ((y.v == 0) & SignInDoubt(x));
    return Ball{v, Checked(v, carried + reciprocal, EitherOpen(x, y) | doubt)};
  }));
}

Bounded operator-(const Bounded& x) { return WithValues(x, std::negate()); }

Bounded Abs(const Bounded& x) {
  Bounded result = WithValues(x, [](double v) { return std::abs(v); });
  result.origin = std::min(x.origin, Origin::kDrawn);
  return result;
}

Bounded Max(const Bounded& a, const Bounded& b) {
  Bounded result = Zip<kKept>(Settled(a), Settled(b), [](Ball x, Ball y) {
    const double v = std::max(x.v, y.v);
    // The upper end moves at least as far as the lower one.
    const double r = std::max((x.v - v) + x.r, (y.v - v) + y.r);
    return Ball{v, Checked(v, r, EitherOpen(x, y))};
  });
  // Clamping makes runs of equal values.
  result.origin = Origin::kGiven;
  return OpenWhereNan(OpenWhereNan(result, a), b);
}

Bounded Min(const Bounded& a, const Bounded& b) { return -Max(-a, -b); }

Bounded BySign(const Bounded& x, const Bounded& negative, const Bounded& otherwise) {
  Bounded result = Zip<kLost>(Settled(negative), Settled(otherwise), Hull);
  const auto full = [&](const Bounded& m) {
    return WithRadius(Expanded(Settled(m), result.rows, result.cols));
  };
  const Bounded sign = full(x);
  const Bounded below = full(negative);
  const Bounded above = full(otherwise);
  for (int64_t i = 0; i < result.size(); ++i) {
    if (SignInDoubt({sign.value[i], sign.radius[i]})) continue;
    const bool is_negative = sign.value[i] < 0;
    result.value[i] = is_negative ? below.value[i] : above.value[i];
    result.radius[i] = is_negative ? below.radius[i] : above.radius[i];
  }
  return OpenWhereNan(result, x);
}

Bounded Either(const Bounded& a, const Bounded& b) {
  return Zip<kLost>(Settled(a), Settled(b), Hull);
}

Bounded Widened(const Bounded& x, const Bounded& extra) {
  Bounded result = Zip<kLost>(x, extra, [](Ball a, Ball more) {
    return Ball{a.v, Checked(a.v, a.r + std::abs(more.v), a.r == kInf)};
  });
  result.origin = std::min(x.origin, result.origin);
  result.unrounded = x.unrounded;
  return result;
}

Bounded ValuesOf(const Bounded& x) { return {x.arithmetic, x.rows, x.cols, x.value}; }

Bounded RadiiOf(const Bounded& x) { return {x.arithmetic, x.rows, x.cols, WithRadius(x).radius}; }

Bounded OpenWhere(const Bounded& x, const Bounded& subject, bool (*test)(double),
                  std::string_view reason) {
  if (std::none_of(subject.value.get(), subject.value.get() + subject.size(), test)) return x;
  x.arithmetic->NoteOpen(reason);
  Bounded result = Zip<kLost>(x, subject, [=](Ball a, Ball s) {
    return Ball{a.v, test(s.v) ? kInf : a.r};
  });
  result.origin = std::min(x.origin, result.origin);
  result.unrounded = x.unrounded;
  return result;
}

}  // namespace oprig::reference
