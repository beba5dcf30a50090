// Whether a device flushes subnormals, or lacks NaN or Inf.
#include <algorithm>

#include "core/elements.h"
#include "harness/judge/comparison.h"
#include "harness/judge/diagnosis/declaration.h"
#include "harness/judge/diagnosis/hypothesis.h"

namespace oprig {
namespace {

using reference::Estimate;

// What a device holds in place of a number of that type.
using StandIn = std::function<double(double, DType)>;

std::optional<Estimate> WithStandIns(const Failure& failure, const StandIn& stand_in) {
  return Reread(failure, [&](Reading& r) {
    for (size_t i = 0; i < r.inputs.size(); ++i) {
      const DType dtype = r.inputs[i].dtype;
      if (IsFloat(dtype)) r.Rewrite(i, [&](int64_t, double x) { return stand_in(x, dtype); });
    }
  });
}

bool IsSubnormal(double x, DType dtype) {
  return IsFloat(dtype) && x != 0 && std::abs(x) < FormatOf(dtype).min_normal;
}

// Not by the declaration, which also gives up exact sums and so would admit other faults.
bool Flushes(const Failure& failure) {
  const auto y = WithStandIns(failure, [](double x, DType dtype) {
    return IsSubnormal(x, dtype) ? std::copysign(0, x) : x;
  });
  if (!y) return false;
  bool vanished = true;
  ForEachWrong(*y, failure.actual, [&](const Element& e) {
    vanished &= e.actual == 0 && IsSubnormal(e.value, y->dtype);
  });
  return vanished;
}

// Whether each wrong element is the stand-in for its right value, or follows from the inputs'.
bool StandsIn(const Failure& failure, const Errors& errors, const StandIn& stand_in) {
  const std::optional<Estimate> y = WithStandIns(failure, stand_in);
  if (!y) return false;
  std::vector<bool> still_wrong(errors.size());
  ForEachWrong(*y, failure.actual, [&](const Element& e) { still_wrong[e.index] = true; });
  const DType dtype = failure.actual.dtype();
  return std::ranges::all_of(errors.wrong, [&](int64_t i) {
    return errors.got[i] == stand_in(FormatOf(dtype).Round(errors.value[i]), dtype) ||
           (!still_wrong[i] && RadiusAt(*y, i) < kInf);
  });
}

double Largest(const Failure& failure, DType dtype) {
  const FloatFormat& own = FormatOf(dtype);
  return std::min(own.max, failure.question.numerics.compute.value_or(own).max);
}

// Arithmetic without Inf stops at its largest number. Any other limit is the kernel's own.
bool LacksInf(const Failure& failure, const Errors& errors) {
  return StandsIn(failure, errors, [&](double x, DType dtype) {
    return std::isinf(x) ? std::copysign(Largest(failure, dtype), x) : x;
  });
}

// Arithmetic without NaN takes it for 0, or by its exponent for a huge number.
bool LacksNan(const Failure& failure, const Errors& errors) {
  return std::ranges::any_of(std::array{0, 1, -1}, [&](int sign) {
    return StandsIn(failure, errors, [&](double x, DType dtype) {
      return std::isnan(x) ? sign * Largest(failure, dtype) : x;
    });
  });
}

// That declaration opens the elements that involve the value, and so tells which they are.
bool AllInvolve(const Failure& failure, const Declaration& lack) {
  const std::optional<Figures> fit = Match(
      Reread(failure, [&](Reading& r) { r.numerics.Set(lack.key, lack.text); }), failure.actual);
  return fit && 2 * (fit->open - failure.figures.open) <= fit->elements;
}

}  // namespace

bool HasOnlyFiniteInputs(const Question& question) {
  return std::ranges::all_of(question.inputs, [](const Estimate& x) {
    return std::ranges::all_of(ToDoubles(x.value), reference::IsFinite);
  });
}

Findings FindSpecialValues(const Failure& failure, const Errors& errors) {
  if (errors.wrong.empty()) return {};
  if (Flushes(failure)) {
    Findings flush = Advised(failure, "matches if subnormals are flushed to 0",
                             {"flush", "flush_subnormals", "true"});
    if (!flush.empty()) return flush;
  }
  if (!IsFloat(failure.actual.dtype()) || HasOnlyFiniteInputs(failure.question)) return {};
  // A device that gives some of them rightly does not lack them.
  bool has_nan = false;
  bool has_inf = false;
  for (int64_t i = 0; i < errors.size(); ++i) {
    if (errors.IsOpen(i) || !errors.Fits(i, errors.got[i])) continue;
    has_nan |= std::isnan(errors.got[i]);
    has_inf |= std::isinf(errors.got[i]);
  }
  if (const Declaration d{"nan", "nan", "false"}; !has_nan && AllInvolve(failure, d))
    return {{d.cause, "each involves NaN" + (LacksNan(failure, errors) ? Advice(d) : "")}};
  if (const Declaration d{"nan", "inf", "false"}; !has_inf && AllInvolve(failure, d))
    return {{d.cause, "each involves Inf" + (LacksInf(failure, errors) ? Advice(d) : "")}};
  return {};
}

}  // namespace oprig
