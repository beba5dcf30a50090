// Whether a device computes the right thing, but in other arithmetic than it declares.
#include <fmt/format.h>

#include <algorithm>

#include "core/elements.h"
#include "harness/judge/comparison.h"
#include "harness/judge/diagnosis/declaration.h"
#include "harness/judge/diagnosis/hypothesis.h"

namespace oprig {
namespace {

// With less, nothing tells lost precision from a wrong formula.
constexpr double kFewestBits = 3;

// Where the size of the errors is all the evidence, it does not say what the device does.
Findings Fitting(const Failure& failure, const std::vector<Declaration>& declarations) {
  const std::optional<Declaration> fit = FirstThatFits(failure, declarations);
  if (!fit) return {};
  return {{fit->cause,
           fmt::format("has {:.0f} mantissa bits, and fits '{}: {}'; declare that if it is meant",
                       failure.figures.bits().value_or(0), fit->key, fit->text)}};
}

// How many terms go into an element of the output, as far as can be told.
double Terms(const Failure& failure) {
  const std::span inputs = failure.question.inputs;
  const int64_t reduced = inputs.empty() ? 1 : inputs.front().size() / failure.actual.size();
  return static_cast<double>(std::max({failure.expected.terms, reduced, int64_t{1}}));
}

// Whether numbers of `dtype` can be finer than those of `format`.
bool IsWider(DType dtype, const FloatFormat& format) {
  return IsFloat(dtype) ? FormatOf(dtype).unit < format.unit : BitSize(dtype) > 8;
}

// As Figures::bits, for integers too; 0 where there is no measure.
double Bits(Figures figures) {
  if (!figures.type_bits) figures.type_bits = 64;
  return figures.power.noise > 0 ? figures.bits().value_or(0) : 0;
}

std::string BitsText(const Figures& figures) {
  return fmt::format("has {:.0f} mantissa bits", Bits(figures));
}

// The correlation of the errors with the values: -1 if all are too small by one factor.
double Lean(const Power& power) {
  return power.cross / std::sqrt(power.signal) / std::sqrt(power.noise);
}

Declaration InFormat(const char* key, const FloatFormat& format) {
  return {"precision", key, std::string(format.name)};
}

Findings NarrowResults(const Failure& failure, const Errors& errors) {
  for (const FloatFormat& format : {kBFloat16Format, kFloat16Format, kFloat32Format}) {
    if (!IsWider(failure.actual.dtype(), format)) continue;
    const auto held = [&](double x) { return std::isnan(x) || format.Round(x) == x; };
    // Short numbers such as 0 are in every format, so these have to need its last three bits.
    const int64_t telling = std::ranges::count_if(errors.wrong, [&](int64_t i) {
      const double got = errors.got[i];
      return !errors.Fits(i, format.Round(errors.value[i])) && std::isfinite(got) &&
             std::fmod(got, 8 * format.Ulp(got)) != 0;
    });
    if (telling < 4 || !std::ranges::all_of(errors.got, held)) continue;
    const std::string what = Cat("every value is a ", format.name, " number");
    if (!IsFloat(failure.actual.dtype()))
      return {{"precision", what + Cat(", as if computed in ", format.name)}};
    const auto fit =
        FirstThatFits(failure, {InFormat("accumulate", format), InFormat("compute", format)});
    return {{"precision", Cat(BitsText(failure.figures), ": ", what, Advice(fit))}};
  }
  return {};
}

// The first two, since a matrix unit narrows its factors and not the bias.
bool FitsWithInputs(const Failure& failure, const Errors& errors,
                    const std::function<double(double)>& round) {
  return Explains(failure, errors, [&](Reading& r) {
    for (size_t i = 0; i < std::min<size_t>(r.inputs.size(), 2); ++i) {
      if (IsFloat(r.inputs[i].dtype)) r.Rewrite(i, [&](int64_t, double x) { return round(x); });
    }
  });
}

Findings NarrowInputs(const Failure& failure, const Errors& errors) {
  const auto found = [&](const std::string& how, const FloatFormat* format) -> Findings {
    std::optional<Declaration> fit;
    if (format != nullptr)
      fit = FirstThatFits(failure, {InFormat("operands", *format), InFormat("compute", *format)});
    return {{"precision", "matches if the inputs are " + how + Advice(fit)}};
  };
  const auto finite = [&](int64_t i) { return std::isfinite(errors.got[i]); };
  if (failure.figures.power.count < kFewestErrors || !std::ranges::all_of(errors.wrong, finite))
    return {};
  // Two rounded factors cost half a bit, and two truncated ones nearly two.
  const int least = static_cast<int>(Bits(failure.figures));
  for (int bits = least; bits <= least + 2 && bits < failure.figures.type_bits.value_or(0);
       ++bits) {
    const FloatFormat shorter{"", std::ldexp(0.5, -bits), kFloat32Format.min_normal, kInf};
    const auto by = [&](double (*whole)(double)) {
      return FitsWithInputs(failure, errors, [&](double x) {
        return std::isfinite(x) ? whole(x / shorter.Ulp(x)) * shorter.Ulp(x) : x;
      });
    };
    const FloatFormat* format = bits == 10 ? &kTf32Format : nullptr;
    if (bits == 7) format = &kBFloat16Format;
    const std::string size =
        Cat(bits, " mantissa bits", format ? Cat(", as in ", format->name) : "");
    if (by(std::nearbyint) || by(std::round)) return found("rounded to " + size, format);
    if (by(std::trunc)) return found("truncated to " + size, format);
    if (bits == 10 &&
        FitsWithInputs(failure, errors, [](double x) { return kFloat16Format.Round(x); }))
      return found("rounded to float16", &kFloat16Format);
  }
  return {};
}

// Those whose rounding errors would have about this many bits. Their ranges hold far larger ones.
std::vector<Declaration> FormatsOfSize(const Failure& failure, double bits) {
  const std::vector<Node>& nodes = failure.question.graph.nodes;
  // Narrow operands of a lone product would have matched as narrow inputs.
  const bool lone_product = nodes.size() == 1 && (nodes[0].op == "MatMul" || nodes[0].op == "Conv");
  std::vector<Declaration> declarations;
  for (const FloatFormat& format : {kFloat32Format, kFloat16Format, kBFloat16Format}) {
    const double lost = format.FractionBits() - bits;
    if (lost < -2) continue;
    // A formula's few roundings cost up to two bits, and a serial sum the root of its length.
    if (lost < 2.5 && !lone_product)
      declarations.push_back(InFormat("operands", format == kFloat16Format ? kTf32Format : format));
    // The last node would have left numbers of that format, which is looked for first.
    const bool hidden = !IsWider(failure.actual.dtype(), format) || nodes.size() > 1;
    // Only a half accumulator is found inside float32 kernels.
    if (lost < std::max(2.5, std::log2(Terms(failure)) / 2) && (hidden || format == kFloat16Format))
      declarations.push_back(InFormat("accumulate", format));
    if (lost < 2.5 && hidden) declarations.push_back(InFormat("compute", format));
  }
  return declarations;
}

double MedianRelativeError(const Errors& errors) {
  std::vector<double> all;
  for (const int64_t i : errors.wrong) {
    const double error = std::abs(errors.got[i] / errors.value[i] - 1);
    all.push_back(std::isnan(error) ? kInf : error);
  }
  if (all.empty()) return 0;
  const auto middle = all.begin() + std::ssize(all) / 2;
  std::ranges::nth_element(all, middle);
  return *middle;
}

// Each addition loses half an ulp on average, all to one side, so a sum loses the bits of its
// length and up to one more; a few terms stand for the formula's other roundings. Two truncated
// factors cost nearly two bits. The declaration's ranges hold far larger errors.
double FewestBitsIfTruncated(const Failure& failure) {
  const Numerics& declared = failure.question.numerics;
  const FloatFormat compute = declared.compute.value_or(
      failure.actual.dtype() == DType::kFloat64 ? kFloat64Format : kFloat32Format);
  return std::min(
      {declared.accumulate.value_or(compute).FractionBits() - std::log2(Terms(failure) + 4) - 1,
       declared.operands.value_or(compute).FractionBits() - 2.5,
       failure.figures.type_bits.value_or(0) - 1});
}

// Coarser arithmetic touches all values. If few of them are wrong, those are the tail of errors
// that nearly fit, and lie just outside their ranges; a few that are far outside are a fault.
bool IsWidespread(const Failure& failure) {
  const Figures& figures = failure.figures;
  if (figures.wrong == 0) return true;
  if (figures.wrong < kFewestErrors) return false;
  if (8 * figures.wrong >= figures.elements - figures.open) return true;
  const DType dtype = failure.actual.dtype();
  bool near = true;
  ForEachWrong(failure.expected, failure.actual, [&](const Element& e) {
    const double width = e.high - e.low + FormatOf(dtype).Ulp(e.value);
    near &= e.actual >= e.low - 2 * width && e.actual <= e.high + 2 * width;
  });
  return near;
}

Findings InexactFunction(const Failure& failure) {
  // Approximations that are worse than bfloat16's rounding are other functions.
  constexpr double kFewestFunctionBits = 8;
  const Figures& figures = failure.figures;
  if (Bits(figures) < kFewestFunctionBits) return {};
  const double unit = failure.question.numerics.compute.value_or(kFloat32Format).unit;
  std::vector<Declaration> declarations;
  // Where errors are absolute, the largest relative one is far above the typical.
  constexpr double kMostUlps = 4096;
  if (const double ulps = figures.max_rel / unit;
      ulps < kMostUlps && figures.max_rel < std::exp2(4 - Bits(figures)))
    declarations.push_back(
        {"precision", "function_ulps", Cat(std::exp2(std::ceil(std::log2(ulps))))});
  if (figures.max_abs < std::exp2(-kFewestFunctionBits))
    declarations.push_back(
        {"precision", "function_error", fmt::format("{:.1g}", 2 * figures.max_abs)});
  return Fitting(failure, declarations);
}

}  // namespace

Findings FindNarrowing(const Failure& failure, const Errors& errors) {
  if (Bits(failure.figures) < kFewestBits) return {};
  const Findings findings = NarrowResults(failure, errors);
  return findings.empty() ? NarrowInputs(failure, errors) : findings;
}

Findings FindTruncation(const Failure& failure, bool on_store) {
  const Figures& figures = failure.figures;
  if (on_store)
    return Advised(failure, "matches if results are truncated", {"truncated", "store", "truncate"});
  // Truncated partial sums lean toward 0 on the whole, but unlike a factor they scatter too.
  const double lean = Lean(figures.power);
  if (figures.power.count < kFewestErrors || Terms(failure) == 1 || !(lean < -0.5 && lean > -0.99))
    return {};
  if (Bits(figures) < FewestBitsIfTruncated(failure)) return {};
  return Fitting(failure, {{"truncated", "rounding", "truncate"}});
}

Findings FindPrecision(const Failure& failure, const Errors& errors) {
  // Few wrong formulas come this close to the right one.
  constexpr double kClose = 0x1p-12;
  const Figures& figures = failure.figures;
  const double bits = Bits(figures);
  if (bits < kFewestBits || figures.power.count < kFewestErrors ||
      std::abs(Lean(figures.power)) > 0.8 || !IsWidespread(failure))
    return {};
  Findings findings;
  // Among special values the extremes alone make the figures, and ranges are for the worst case.
  if (HasOnlyFiniteInputs(failure.question)) {
    if (std::ranges::count(failure.question.graph.nodes, "Conv", &Node::op) > 0) {
      findings = Fitting(failure, {{"winograd", "winograd", "2"},
                                   {"winograd", "winograd", "4"},
                                   {"winograd", "winograd", "6"}});
    }
    if (findings.empty()) findings = Fitting(failure, FormatsOfSize(failure, bits));
  }
  if (findings.empty()) findings = InexactFunction(failure);
  const bool all_over = figures.wrong == 0 || 8 * figures.wrong >= figures.elements;
  if (findings.empty() && all_over &&
      std::max(std::exp2(-bits), MedianRelativeError(errors)) < kClose)
    return {{"precision", BitsText(figures)}};
  return findings;
}

}  // namespace oprig
