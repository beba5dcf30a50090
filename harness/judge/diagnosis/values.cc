// What the wrong elements hold in place of the right values.
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/elements.h"
#include "core/poison.h"
#include "harness/judge/diagnosis/failure.h"

namespace oprig {
namespace {

// Fewer wrong elements fit too many stories.
constexpr int64_t kFewest = 4;

template <typename Test>
bool AllWrong(const Errors& errors, const Test& test) {
  return std::ranges::all_of(errors.wrong,
                             [&](int64_t i) { return test(errors.got[i], errors.value[i]); });
}

// The stored number that means 0.
double ZeroOf(const Value& output) {
  return output.quant && !output.quant->axis ? static_cast<double>(output.quant->zero_point.front())
                                             : 0;
}

// One value in place of one other is as much a limit as a factor or an offset.
bool RightValuesVary(const Errors& errors) {
  const double first = errors.value[errors.wrong.front()];
  return !AllWrong(errors,
                   [&](double, double value) { return value == first && std::isfinite(value); });
}

bool IsEnd(DType dtype, double x) {
  return !IsFloat(dtype) &&
         (x == static_cast<double>(Lowest(dtype)) || x == static_cast<double>(Highest(dtype)));
}

Findings Unwritten(const Failure& failure, const Errors& errors) {
  const int64_t count = std::ranges::count_if(errors.wrong, [&](int64_t i) {
    return IsPoison(failure.actual, i, failure.question.poison);
  });
  if (count == std::ssize(errors.wrong)) return {{"unwritten", "all were left unwritten"}};
  // A narrow type can equal the poison by chance.
  const DType dtype = failure.actual.dtype();
  if (count > 0 && IsFloat(dtype) && ByteSize(dtype) > 1)
    return {{"unwritten", Cat(count, " were left unwritten")}};
  return {};
}

Findings Saturated(const Errors& errors, DType dtype) {
  std::optional<double> top;
  std::optional<double> bottom;
  const bool clamped = AllWrong(errors, [&](double got, double value) {
    std::optional<double>& limit = value > got ? top : bottom;
    if (!limit) limit = got;
    return got == *limit && std::isfinite(got) && !std::isnan(value);
  });
  const auto beyond = [&](double got) {
    return got > top.value_or(kInf) || got < bottom.value_or(-kInf);
  };
  for (int64_t i = 0; i < errors.size() && clamped; ++i) {
    if (beyond(errors.got[i]) && !errors.IsOpen(i)) return {};
  }
  if (!clamped || top == bottom) return {};
  std::vector<std::string> limits;
  for (const std::optional<double>& limit : {bottom, top}) {
    if (limit) limits.push_back(NumberText(*limit, dtype));
  }
  return {{"saturated", "they are saturated at " + Join(limits, " and ")}};
}

Findings Constant(const Failure& failure, const Errors& errors) {
  const auto all = [&](double x) {
    return AllWrong(errors, [&](double got, double) { return got == x; });
  };
  const bool several = errors.wrong.size() > 1;
  const double first = errors.got[errors.wrong.front()];
  const double zero = ZeroOf(failure.output());
  if (AllWrong(errors, [](double got, double) { return std::isnan(got); }))
    return {{"nan", several ? "all are NaN" : ""}};
  if (AllWrong(errors, [](double got, double) { return !std::isfinite(got); }))
    return {{"nan", several ? "all are Inf or NaN" : ""}};
  if (failure.actual.dtype() == DType::kBool) return {};
  const DType dtype = failure.actual.dtype();
  const bool enough = std::ssize(errors.wrong) >= kFewest;
  // Few elements belong at the very end of a type's range, so even one of those is telling.
  const bool short_of_the_end = AllWrong(errors, [&](double got, double value) {
    return IsEnd(dtype, value) && value != zero && std::abs(got - value) == 1;
  });
  Findings saturated = (enough && RightValuesVary(errors)) || short_of_the_end
                           ? Saturated(errors, dtype)
                           : Findings();
  if (all(0) || all(zero)) {
    const std::string text = first == 0 ? "all are 0" : "all are the zero point";
    if (saturated.empty()) return {{"zero", several ? text : ""}};
    return {{"zero", text + ", as if clamped there"}, {"saturated", ""}};
  }
  if (!saturated.empty() || !enough) return saturated;
  if (all(first)) return {{"constant", "all are " + NumberText(first, dtype)}};
  if (AllWrong(errors, [&](double got, double) { return IsEnd(dtype, got); }))
    return {{"saturated", Cat("they are saturated at the ends of ", dtype)}};
  return {};
}

Findings SomeNotFinite(const Failure&, const Errors& errors) {
  const int64_t count = std::ranges::count_if(errors.wrong, [&](int64_t i) {
    return !std::isfinite(errors.got[i]) && std::isfinite(errors.value[i]);
  });
  if (count == 0) return {};
  return {{"nan", Cat(count, count == 1 ? " is" : " are", " Inf or NaN")}};
}

Findings Wrapped(const Failure& failure, const Errors& errors) {
  const DType dtype = failure.actual.dtype();
  if (IsFloat(dtype) || dtype == DType::kBool || errors.wrong.size() < 2) return {};
  const std::optional<Quantisation>& quant = failure.output().quant;
  if (failure.real && quant && !quant->axis) {
    const std::vector<double> reals = ToDoubles(failure.real->value);
    const double span = std::ldexp(1, BitSize(dtype));
    const bool wraps = std::ranges::all_of(errors.wrong, [&](int64_t i) {
      const double error =
          errors.got[i] - (reals[i] / quant->scale.front() + ZeroOf(failure.output()));
      return std::abs(error) > span / 2 && std::abs(std::remainder(error, span)) <= 1;
    });
    return wraps ? Findings{{"wrapped", "they wrap around instead of saturating"}} : Findings();
  }
  const auto runs_on = [&](double got, double value) {
    return IsEnd(dtype, value) && std::abs(got - value) > 1;
  };
  if (std::ssize(errors.wrong) >= kFewest && AllWrong(errors, runs_on))
    return {{"wrapped", Cat("all should have saturated at the ends of ", dtype)}};
  if (ByteSize(dtype) == 1) return {};
  const Ints got = ToInts(failure.actual);
  // Values in doubt are held as doubles, and are below 2^53.
  const bool whole = failure.expected.value.dtype() == dtype;
  const Ints right = whole ? ToInts(failure.expected.value) : Ints();
  const auto right_at = [&](int64_t i) { return whole ? right[i] : std::llround(errors.value[i]); };
  for (const int bits : {32, 16, 8}) {
    const auto wraps = [&](int64_t i) { return (got[i] ^ right_at(i)) << (64 - bits) == 0; };
    if (bits < BitSize(dtype) && std::ranges::all_of(errors.wrong, wraps)) {
      return {{"wrapped", fmt::format("only their low {} bits are right", bits)}};
    }
  }
  return {};
}

double StepAt(DType dtype, double value) { return IsFloat(dtype) ? FormatOf(dtype).Ulp(value) : 1; }

Findings Truncated(const Failure& failure, const Errors& errors) {
  const DType dtype = failure.actual.dtype();
  const double zero = ZeroOf(failure.output());
  // With 8, one-step errors all go one way by chance less than once in a hundred times.
  const bool some_right = std::ssize(errors.wrong) < errors.size() * 7 / 8;
  if (errors.wrong.size() < 8 || !some_right || dtype == DType::kBool) return {};
  // Truncation moves half of the values that have to be rounded; a slight factor moves fewer.
  int64_t rounded = 0;
  for (int64_t i = 0; i < errors.size(); ++i)
    rounded += !errors.IsOpen(i) && std::abs(errors.got[i] - errors.value[i]) > 0 ? 1 : 0;
  if (4 * std::ssize(errors.wrong) < rounded) return {};
  if (!AllWrong(errors, [&](double got, double value) {
        return std::abs(got - value) <= StepAt(dtype, value);
      }))
    return {};
  if (AllWrong(errors, [&](double got, double value) {
        return std::abs(got - zero) < std::abs(value - zero);
      })) {
    return {{"truncated", "all are one step toward 0, as if truncated"}};
  }
  if (AllWrong(errors, std::less()))
    return {{"truncated", "all are one step low, as if rounded down"}};
  return {};
}

// Of the wrong elements: got = factor * value, or value + offset, with one number for each group.
struct Fit {
  std::vector<double> numbers;
  // The share of the errors' squares that it leaves; 1 if some element does not follow it.
  double residue = 1;
};

Fit FitGroups(const Failure& failure, const Errors& errors, bool factor, int64_t stride,
              int64_t groups) {
  const double zero = ZeroOf(failure.output());
  const auto basis = [&](int64_t i) { return factor ? errors.value[i] - zero : 1; };
  // Each error counts by the inverse of the room that its element has.
  const auto room = [&](int64_t i) {
    return errors.high[i] - errors.low[i] +
           StepAt(failure.actual.dtype(),
                  std::max(std::abs(errors.got[i]), std::abs(errors.value[i])));
  };
  std::vector<double> cross(groups);
  std::vector<double> squares(groups);
  for (const int64_t i : errors.wrong) {
    const double weighted = basis(i) / room(i);
    cross[i / stride % groups] += weighted * (errors.got[i] - errors.value[i]) / room(i);
    squares[i / stride % groups] += weighted * weighted;
  }
  const int64_t used = std::ranges::count_if(squares, [](double x) { return x > 0; });
  if (std::ssize(errors.wrong) < kFewest * used) return {};
  Fit fit{std::vector<double>(groups)};
  std::ranges::transform(cross, squares, fit.numbers.begin(), std::divides());
  double before = 0;
  double after = 0;
  for (const int64_t i : errors.wrong) {
    const double number = fit.numbers[i / stride % groups];
    const double error = (errors.got[i] - errors.value[i]) / room(i);
    const double left = error - number * basis(i) / room(i);
    // A factor also scales the range, and a real cause is seldom exactly constant.
    const double size = factor ? std::min(std::abs(error), std::abs(errors.got[i] - zero) / room(i))
                               : std::abs(error);
    if (!(std::abs(left) <= 1 + (factor ? std::abs(number) : 0) + size / 20)) return {};
    before += error * error;
    after += left * left;
  }
  fit.residue = after / before;
  return fit;
}

Findings Affine(const Failure& failure, const Errors& errors) {
  // Errors that are mere noise keep nearly all their squares.
  constexpr double kMostResidue = 0.2;
  // Errors of a step or two are too alike for a few of them to show a rule.
  constexpr size_t kFewestSteps = 16;
  const bool floats = IsFloat(failure.actual.dtype());
  if (failure.actual.dtype() == DType::kBool ||
      (!floats && failure.figures.max_abs <= 2 && errors.wrong.size() < kFewestSteps))
    return {};
  const auto attempt = [&](int64_t stride, int64_t groups, const std::string& each) -> Findings {
    const Fit factor = FitGroups(failure, errors, true, stride, groups);
    Fit offset = FitGroups(failure, errors, false, stride, groups);
    // For the same reason an offset of whole numbers has to fit closely.
    if (!floats && offset.residue > kMostResidue / 4) offset.residue = 1;
    if (std::min(factor.residue, offset.residue) > kMostResidue || !RightValuesVary(errors))
      return {};
    if (factor.residue < offset.residue) {
      // A tiny factor fits whatever is far too small, to within a step.
      const auto tiny = [&](double change) {
        return std::abs(1 + change) < (floats ? 1e-6 : 0.25);
      };
      if (std::ranges::any_of(factor.numbers, tiny)) return {};
      const double change = factor.numbers.front();
      if (groups > 1) return {{"factor", each + " is off by a factor of its own"}};
      return {{"factor", std::abs(change) < 1e-3
                             ? fmt::format("all are too {} by {:.2g} of their value",
                                           change > 0 ? "large" : "small", std::abs(change))
                             : fmt::format("all are {:.5g} times the right value", 1 + change)}};
    }
    return {{"offset", groups > 1 ? each + " is off by an offset of its own"
                                  : fmt::format("all are off by {:+.4g}", offset.numbers.front())}};
  };
  Findings findings = attempt(1, 1, "");
  const Ints strides = Strides(errors.shape);
  for (size_t axis = 0; axis < strides.size() && findings.empty(); ++axis) {
    if (errors.shape[axis] > 1)
      findings = attempt(strides[axis], errors.shape[axis], Cat("each slice along axis ", axis));
  }
  for (size_t axis = 1; axis + 1 < strides.size() && findings.empty(); ++axis) {
    findings =
        attempt(strides[axis], errors.size() / strides[axis],
                axis + 2 == strides.size() ? "each row"
                                           : Cat("each run over the axes from ", axis + 1, " on"));
  }
  return findings;
}

}  // namespace

Findings FindValues(const Failure& failure, const Errors& errors) {
  if (errors.wrong.empty()) return {};
  for (const auto find : {Unwritten, Constant, SomeNotFinite, Wrapped, Truncated, Affine}) {
    if (Findings findings = find(failure, errors); !findings.empty()) return findings;
  }
  return {};
}

}  // namespace oprig
