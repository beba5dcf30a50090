// The ops that give a bool: comparisons, tests for NaN and Inf, and logic.
#include "reference/bounded/comparisons.h"
#include "reference/bounded/elementwise.h"
#include "reference/pointwise.h"
#include "reference/truths.h"

namespace oprig::reference {
namespace {

using FloatTest = Bounded (*)(const Bounded&, const Bounded&);

// The exact probe has so few values that many pairs are equal.
constexpr Domain kCompared = {.factors = 0, .exact_max = 2, .exact_partner = 0};

Op Relation(std::string_view name, std::vector<int> versions, std::vector<TypeRule> types,
            FloatTest floats, WholeTest wholes) {
  return {.name = name,
          .versions = std::move(versions),
          .types = std::move(types),
          .inputs = {{"A", "T"}, {"B", "T"}},
          .outputs = {{"C", "bool"}},
          .draw = DrawOperands({"A", "B"}),
          .domain = [](Call&, size_t) { return kCompared; },
          .formula = [=](Call& call) -> Outputs {
            const Estimate& a = call.Input("A");
            const Estimate& b = call.Input("B");
            if (!IsFloat(a.dtype)) return {TestWholes(call.arithmetic(), a, b, wholes)};
            return {TestFloats(call.arithmetic(), {a, b},
                               [&](Slices in) { return floats(in[0], in[1]); })};
          }};
}

// bfloat16 came with the second version of each.
Op Order(std::string_view name, const std::vector<int>& versions, FloatTest floats,
         WholeTest wholes) {
  return Relation(name, versions, {{"T", kIeeeFloats | kIntegers}, {"T", kBFloat, versions[1]}},
                  floats, wholes);
}

Op Connective(std::string_view name, WholeTest test) {
  return Relation(name, {7}, {{"T", kBoolType}}, nullptr, test);
}

Outputs Not(Call& call) {
  const Estimate& x = call.Input("X");
  return {TestWholes(call.arithmetic(), x, x, [](WideInt a, WideInt) { return a == 0; })};
}

Outputs FindNan(Call& call) {
  return {TestFloats(call.arithmetic(), call.Inputs(), [](Slices in) { return IsNan(in[0]); })};
}

Outputs FindInf(Call& call) {
  const bool positive = call.Flag("detect_positive");
  const bool negative = call.Flag("detect_negative");
  // Nothing equals NaN.
  const double wanted = positive ? kInf : (negative ? -kInf : kNaN);
  return {TestFloats(call.arithmetic(), call.Inputs(), [&](Slices in) {
    return Equal(positive && negative ? Abs(in[0]) : in[0], Constant(call.arithmetic(), wanted));
  })};
}

Op Predicate(std::string_view name, std::vector<int> versions, std::vector<TypeRule> types,
             Outputs (*formula)(Call&), std::vector<Attr> flags = {}) {
  Op op{.name = name,
        .versions = std::move(versions),
        .types = std::move(types),
        .inputs = {{"X", "T"}},
        .outputs = {{"Y", "bool"}},
        .attrs = std::move(flags),
        .domain = [](Call&, size_t) { return kCompared; },
        .formula = formula};
  op.draw = [attrs = op.attrs](Draft& draft) {
    draft.Input("X", draft.Dims(0, 4));
    for (const Attr& attr : attrs) draft.MaybeFlag(attr.name);
  };
  return op;
}

}  // namespace

Ops LogicOps() {
  return {
      Relation("Equal", {11, 13, 19},
               {{"T", kIeeeFloats | kIntegers | kBoolType}, {"T", kBFloat, 13}}, Equal,
               [](WideInt a, WideInt b) { return a == b; }),
      Order("Less", {9, 13}, Less, [](WideInt a, WideInt b) { return a < b; }),
      Order("LessOrEqual", {12, 16}, LessOrEqual, [](WideInt a, WideInt b) { return a <= b; }),
      Order(
          "Greater", {9, 13}, [](const Bounded& a, const Bounded& b) { return Less(b, a); },
          [](WideInt a, WideInt b) { return a > b; }),
      Order(
          "GreaterOrEqual", {12, 16},
          [](const Bounded& a, const Bounded& b) { return LessOrEqual(b, a); },
          [](WideInt a, WideInt b) { return a >= b; }),
      Connective("And", [](WideInt a, WideInt b) { return a != 0 && b != 0; }),
      Connective("Or", [](WideInt a, WideInt b) { return a != 0 || b != 0; }),
      Connective("Xor", [](WideInt a, WideInt b) { return (a != 0) != (b != 0); }),
      Predicate("Not", {1}, {{"T", kBoolType}}, Not),
      Predicate("IsNaN", {9, 13, 20}, {{"T", kIeeeFloats}, {"T", kBFloat, 13}, {"T", kFloat8s, 20}},
                FindNan),
      Predicate("IsInf", {10, 20},
                {{"T", {DType::kFloat32, DType::kFloat64}}, {"T", kFloats | kFloat8s, 20}}, FindInf,
                {Attr::Flag("detect_negative", true), Attr::Flag("detect_positive", true)}),
  };
}

}  // namespace oprig::reference
