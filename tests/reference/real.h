// A number of MPFR's, so that a formula can be written as the specification has it.
#pragma once

#include <mpfr.h>

namespace oprig {

class Real {
 public:
  Real(double value) {  // NOLINT(google-explicit-constructor): formulas mix the two.
    mpfr_init2(number_, kBits);
    mpfr_set_d(number_, value, MPFR_RNDN);
  }
  Real(const Real& other) : Real(0) { mpfr_set(number_, other.number_, MPFR_RNDN); }
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(number_); }

  template <typename Function, typename... Operands>
  static Real Of(Function function, const Operands&... operands) {
    Real result(0);
    function(result.number_, operands.number_..., MPFR_RNDN);
    return result;
  }

  double ToDouble() const { return mpfr_get_d(number_, MPFR_RNDN); }
  float ToFloat() const { return mpfr_get_flt(number_, MPFR_RNDN); }

  friend Real operator+(const Real& a, const Real& b) { return Of(mpfr_add, a, b); }
  friend Real operator-(const Real& a, const Real& b) { return Of(mpfr_sub, a, b); }
  friend Real operator*(const Real& a, const Real& b) { return Of(mpfr_mul, a, b); }
  friend Real operator/(const Real& a, const Real& b) { return Of(mpfr_div, a, b); }
  friend bool operator<(const Real& a, const Real& b) {
    return mpfr_less_p(a.number_, b.number_) != 0;
  }

 private:
  // 1 + x keeps 200 bits of the least float64, so no formula cancels.
  static constexpr mpfr_prec_t kBits = 1280;

  mpfr_t number_;
};

}  // namespace oprig
