// Arithmetic and choices on bounded matrices, element by element.
#pragma once

#include "reference/bounded/bounded.h"

namespace oprig::reference {

Bounded operator+(const Bounded& a, const Bounded& b);
Bounded operator-(const Bounded& a, const Bounded& b);
Bounded operator*(const Bounded& a, const Bounded& b);
// Also admits a multiplication by the rounded reciprocal.
Bounded operator/(const Bounded& a, const Bounded& b);
Bounded operator-(const Bounded& x);
Bounded Abs(const Bounded& x);

// Open where either is NaN.
Bounded Max(const Bounded& a, const Bounded& b);
Bounded Min(const Bounded& a, const Bounded& b);

// `negative` where x < 0, else `otherwise`; either where the sign is in doubt; open where NaN.
Bounded BySign(const Bounded& x, const Bounded& negative, const Bounded& otherwise);

// The value of `a`, with a range that takes in that of `b`: for a second permitted answer.
Bounded Either(const Bounded& a, const Bounded& b);

// Adds |extra| to the radius.
Bounded Widened(const Bounded& x, const Bounded& extra);
// The same for a variant, which a strict judge does not admit. `name` is a literal.
Bounded WithVariant(const Bounded& x, const Bounded& extra, std::string_view name);
// The same for `count` more roundings of a number as large as `subject`.
Bounded WithRoundings(const Bounded& x, double count, const Bounded& subject);
// The values or the radii as exact numbers, to work out such an error.
Bounded ValuesOf(const Bounded& x);
Bounded RadiiOf(const Bounded& x);

// `x`, open wherever `test` holds for the value of `subject`. `reason` is a literal.
Bounded OpenWhere(const Bounded& x, const Bounded& subject, bool (*test)(double),
                  std::string_view reason);
// The same for a test that no finite value passes, which is much faster.
Bounded OpenWhereWild(const Bounded& x, const Bounded& subject, bool (*test)(double),
                      std::string_view reason);

inline Bounded operator+(const Bounded& a, double b) { return a + Constant(*a.arithmetic, b); }
inline Bounded operator-(const Bounded& a, double b) { return a - Constant(*a.arithmetic, b); }
inline Bounded operator*(const Bounded& a, double b) { return a * Constant(*a.arithmetic, b); }
inline Bounded operator/(const Bounded& a, double b) { return a / Constant(*a.arithmetic, b); }
inline Bounded operator+(double a, const Bounded& b) { return b + a; }
inline Bounded operator-(double a, const Bounded& b) { return Constant(*b.arithmetic, a) - b; }
inline Bounded operator*(double a, const Bounded& b) { return b * a; }
inline Bounded operator/(double a, const Bounded& b) { return Constant(*b.arithmetic, a) / b; }
inline Bounded Max(const Bounded& a, double b) { return Max(a, Constant(*a.arithmetic, b)); }
inline Bounded Min(const Bounded& a, double b) { return Min(a, Constant(*a.arithmetic, b)); }

}  // namespace oprig::reference
