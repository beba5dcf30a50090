// A whole formula in one loop. For this folder's sources.
//
// Most of the primitives' work is for NaN, Inf and overflow, and most slices have none. So a
// formula is written once, for either type of number: it runs on Tame numbers in registers, and
// again on bounded matrices only if one of them was not tame after all.
#pragma once

#include "reference/bounded/elementwise.h"
#include "reference/bounded/kernel.h"

namespace oprig::reference {

// Balls that are taken to be finite, and whose roundings are taken to be inexact. They are built
// field by field and never copied whole, which g++ does through memory.
struct Tame {
  struct Errors {
    double unit;
    double tiny;
    // Of a division's reciprocal.
    double variant_unit;
    double variant_tiny;
  };

  Lanes v;
  Lanes r;
  // At least the magnitudes of all the steps so far; NaN or Inf if any was.
  Lanes peak;
  Errors errors;
  bool unrounded;
};

// Zero is always there to round to, so no error is above the number itself.
inline Tame Settled(const Tame& x) {
  const Lanes reach = Magnitude(x.v) + x.r;
  const Lanes tiny = Splat(x.errors.tiny);
  const Lanes error = x.errors.unit * reach + (reach < tiny ? reach : tiny);
  return {x.v, x.unrounded ? x.r + error : x.r, x.unrounded ? x.peak + reach : x.peak, x.errors,
          false};
}

// Every compute format holds a formula's constant that has four bits of fraction.
inline Tame Like(const Tame& x, double constant) {
  return {Splat(constant), Lanes{}, Lanes{}, x.errors,
          std::bit_cast<uint64_t>(constant) << 16 != 0};
}

inline Tame operator+(const Tame& left, const Tame& right) {
  const Tame a = Settled(left);
  const Tame b = Settled(right);
  return {a.v + b.v, a.r + b.r, a.peak + b.peak, a.errors, true};
}

inline Tame operator-(const Tame& a, const Tame& b) {
  return a + Tame{-b.v, b.r, b.peak, b.errors, b.unrounded};
}

inline Tame operator*(const Tame& left, const Tame& right) {
  const Tame a = Settled(left);
  const Tame b = Settled(right);
  return {a.v * b.v, ProductRadius({a.v, a.r}, {b.v, b.r}), a.peak + b.peak, a.errors, true};
}

// With s = b.r / |b| of at most 1/2, 1 / (1 - s) is at most 1 + 2s: one division is enough.
inline Tame operator/(const Tame& left, const Tame& right) {
  const Tame a = Settled(left);
  const Tame b = Settled(right);
  const Lanes inverse = 1 / b.v;
  const Lanes v = a.v * inverse;
  const Lanes s = b.r * Magnitude(inverse);
  const Lanes carried = (a.r * Magnitude(inverse) + Magnitude(v) * s) * (1 + 2 * s);
  const Lanes reciprocal =
      a.errors.variant_unit * (Magnitude(v) + carried) + a.errors.variant_tiny * Magnitude(a.v);
  return {v, carried + reciprocal, s <= 0.5 ? a.peak + b.peak + Magnitude(inverse) : kInf, a.errors,
          true};
}

inline Tame operator+(const Tame& a, double b) { return a + Like(a, b); }
inline Tame operator*(const Tame& a, double b) { return a * Like(a, b); }
inline Tame operator/(const Tame& a, double b) { return a / Like(a, b); }
inline Tame operator+(double a, const Tame& b) { return b + a; }
inline Tame operator*(double a, const Tame& b) { return b * a; }

inline Tame Extreme(const Tame& x, double bound, double sign) {
  const Tame a = Settled(x);
  const Tame b = Settled(Like(a, bound));
  const Balls y = Extreme({a.v, a.r}, {b.v, b.r}, sign);
  return {y.v, y.r, a.peak, a.errors, false};
}

inline Tame Max(const Tame& a, double b) { return Extreme(a, b, 1); }
inline Tame Min(const Tame& a, double b) { return Extreme(a, b, -1); }

// Admits `count` more roundings of a number as large as `subject`, for a variant.
inline Tame WithRoundings(const Tame& x, double count, const Tame& subject) {
  const Lanes more = count * x.errors.variant_unit * Magnitude(subject.v);
  return {x.v, x.r + more, x.peak, x.errors, x.unrounded};
}

inline Tame OpenWhereWild(const Tame& x, const Tame&, bool (*)(double), std::string_view) {
  return {x.v, x.r, x.peak, x.errors, x.unrounded};
}

inline Tame OpenIfOverflows(const Tame& x, const Tame& step) {
  return {x.v, x.r, x.peak + 2 * Magnitude(step.v), x.errors, x.unrounded};
}

// `x`, open where a variant's `step` on the way to it overflows.
inline Bounded OpenIfOverflows(const Bounded& x, const Bounded& step) {
  return OpenWhereWild(
      x, RadiiOf(Settled(step)), [](double r) { return r == kInf; }, kOverflow);
}

// `formula` takes as many numbers as there are operands, of either type.
template <typename Formula, typename... Rest>
Bounded Fused(const Formula formula, const Bounded& x, const Rest&... rest) {
  const Arithmetic& arithmetic = *x.arithmetic;
  const FloatFormat& compute = arithmetic.compute;
  // In float64 the reference's own roundings count, and the primitives see to those.
  if (compute == kFloat64Format || (x.terms + ... + rest.terms) > 0) return formula(x, rest...);
  const double unit = arithmetic.Unit(compute);
  const double tiny = arithmetic.Tiny(compute);
  const Tame::Errors errors{unit, tiny, arithmetic.ForVariant(unit), arithmetic.ForVariant(tiny)};
  const auto tame = [=](Balls b) { return Tame{b.v, b.r, Magnitude(b.v) + b.r, errors, false}; };
  const auto kernel = [=, limit = compute.max](Balls first,
                                               std::conditional_t<true, Balls, Rest>... others) {
    const Tame y = formula(tame(first), tame(others)...);
    return Balls{y.v, y.peak + Magnitude(y.v) + y.r < limit ? y.r : kInf};
  };
  Zipped zipped = ZipAll(kernel, Settled(x), Settled(rest)...);
  if (zipped.any_open) return formula(x, rest...);
  const Tame zero = tame(Balls{});
  zipped.result.unrounded = formula(zero, (static_cast<void>(rest), zero)...).unrounded;
  return std::move(zipped.result);
}

}  // namespace oprig::reference
