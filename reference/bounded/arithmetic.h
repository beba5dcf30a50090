// A device's declared numerics, made definite for one node.
#pragma once

#include <set>
#include <string_view>

#include "core/dtype.h"
#include "core/numerics.h"
#include "core/text.h"

namespace oprig::reference {

class Arithmetic {
 public:
  // `wide` is whether the node has a float64 input.
  Arithmetic(const Numerics& numerics, bool wide)
      : declared(numerics),
        compute(numerics.compute.value_or(wide ? kFloat64Format : kFloat32Format)),
        accumulate(numerics.accumulate.value_or(compute)) {}

  // The relative error of one rounding. Truncation doubles it. So does float64, where the
  // reference rounds as coarsely as the device.
  double Unit(const FloatFormat& format) const {
    const bool truncates = declared.rounding == Rounding::kTruncate;
    return format.unit * ((truncates ? 2 : 1) + (format == kFloat64Format ? 1 : 0));
  }

  // The absolute error of one rounding near zero.
  double Tiny(const FloatFormat& format) const {
    return declared.flush_subnormals ? format.min_normal : format.min_subnormal();
  }

  // Records why some elements are open. `reason` is a literal.
  void NoteOpen(std::string_view reason) const { open_reasons_.insert(reason); }
  const std::set<std::string_view>& open_reasons() const { return open_reasons_; }

  // Records how a range came about, if that is asked for.
  template <typename... Parts>
  void NoteRule(const Parts&... rule) const {
    if (declared.traced) [[unlikely]]
      rules_.insert(Cat(rule...));
  }
  const std::set<std::string>& rules() const { return rules_; }

  // Whether a variant of a formula is admitted, which is then recorded. A strict judge admits none.
  bool Admits(std::string_view variant) const {
    if (!declared.strict) NoteRule("also admitted: ", variant);
    return !declared.strict;
  }

  // What a variant of a formula adds to a range.
  double ForVariant(double error) const { return declared.strict ? 0 : error; }

  const Numerics declared;
  const FloatFormat compute;
  const FloatFormat accumulate;

 private:
  mutable std::set<std::string_view> open_reasons_;
  mutable std::set<std::string> rules_;
};

inline constexpr std::string_view kOverflow = "an intermediate result overflows";
inline constexpr std::string_view kNanInOrdering = "NaN has no place in an ordering";
inline constexpr std::string_view kZeroTimesNan = "NaN or Inf times a zero coefficient";
inline constexpr std::string_view kNotDeclared = "the device declares no NaN or no Inf";

}  // namespace oprig::reference
