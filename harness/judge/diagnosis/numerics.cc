// Whether a device computes the right thing, but in other arithmetic than it declares.
#include <fmt/format.h>

#include "core/elements.h"
#include "harness/judge/diagnosis/failure.h"
#include "harness/judge/diagnosis/hypothesis.h"

namespace oprig {
namespace {

struct Declaration {
  std::string cause;
  std::string key;
  std::string text;
};

std::optional<Figures> TryDeclaring(const Failure& failure, const Declaration& declaration) {
  return Try(failure.question, failure.position, failure.actual,
             [&](Reading& r) { r.numerics.Set(declaration.key, declaration.text); });
}

std::string Advice(const Declaration& declaration) {
  return fmt::format("fits '{}: {}'; declare that if it is meant", declaration.key,
                     declaration.text);
}

}  // namespace

Findings FindBehaviour(const Failure& failure) {
  const Figures& figures = failure.figures;
  std::vector<Declaration> declarations;
  if (IsFloat(failure.actual.dtype())) {
    declarations = {
        {"flush", "flush_subnormals", "true"}, {"nan", "nan", "false"}, {"nan", "inf", "false"}};
  } else if (figures.max_abs <= 1) {
    declarations = {{"requantise", "requantise", "twice"},
                    {"requantise", "requantise", "truncate"},
                    {"flush", "flush_subnormals", "true"}};
  }
  for (const Declaration& declaration : declarations) {
    const std::optional<Figures> fit = TryDeclaring(failure, declaration);
    // Opening nearly everything explains nothing.
    if (fit && fit->open < fit->elements) return {{declaration.cause, Advice(declaration)}};
  }
  return {};
}

Findings FindPrecision(const Failure& failure) {
  // With less, nothing tells lost precision from a wrong formula.
  constexpr double kFewestBits = 3;
  // A declaration whose ranges are far wider than the errors is not what the device does.
  constexpr double kLeastUse = 0.005;
  const Figures& figures = failure.figures;
  const std::optional<double> bits = figures.bits();
  if (!bits || *bits < kFewestBits || figures.power.noise == 0) return {};
  const std::string measured = fmt::format("has {:.0f} mantissa bits", *bits);
  // From the mildest on.
  const std::vector<Declaration> declarations = {
      {"truncated", "store", "truncate"},
      {"truncated", "rounding", "truncate"},
      {"precision", "compute", "float32"},
      {"winograd", "winograd", "2"},
      {"winograd", "winograd", "4"},
      {"winograd", "winograd", "6"},
      {"precision", "operands", "tf32"},
      {"precision", "accumulate", "float16"},
      {"precision", "compute", "float16"},
      {"precision", "operands", "bfloat16"},
      {"precision", "accumulate", "bfloat16"},
      {"precision", "compute", "bfloat16"},
      {"precision", "function_ulps",
       fmt::format("{:.1g}", 2 * figures.max_rel / kFloat32Format.unit)},
      {"precision", "function_error", fmt::format("{:.1g}", 2 * figures.max_abs)}};
  for (const Declaration& declaration : declarations) {
    const std::optional<Figures> fit = TryDeclaring(failure, declaration);
    if (!fit || fit->bound_used < kLeastUse || fit->open > figures.open + figures.elements / 2)
      continue;
    return {{declaration.cause, measured + ", and " + Advice(declaration)}};
  }
  // Many small errors are a loss of precision, whatever its source.
  if (figures.wrong > 0 && figures.wrong < figures.elements / 8) return {};
  return {{"", measured}};
}

}  // namespace oprig
