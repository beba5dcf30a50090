// Functions of one tensor, element by element: activations and plain mathematics.
#include <numbers>

#include "reference/bounded/activations.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"
#include "reference/definition/op.h"
#include "reference/integers.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

using Formula = std::function<Bounded(const Call&, const Bounded&)>;

struct Unary {
  std::string_view name;
  std::vector<int> versions;
  Formula floats;
  std::vector<Attr> attrs;
  Domain domain;
  // Whether the ports are called input and output, and not X and Y.
  bool long_names = false;
  TypeRule integer_types = {"T"};
  Whole (*integers)(Whole) = nullptr;
};

Op Define(const Unary& unary) {
  const char* input = unary.long_names ? "input" : "X";
  // bfloat16 came with the second version of each, or with the only one.
  const int bfloat_since = unary.versions[unary.versions.size() > 1 ? 1 : 0];
  Op op{.name = unary.name,
        .versions = unary.versions,
        .types = FloatTypes(bfloat_since),
        .inputs = {{input, "T"}},
        .outputs = {{unary.long_names ? "output" : "Y", "T"}},
        .attrs = unary.attrs};
  op.types.push_back(unary.integer_types);
  op.draw = [input, attrs = unary.attrs](Draft& draft) {
    draft.Input(input, draft.Dims(0, 4));
    for (const Attr& attr : attrs) {
      if (attr.type == AttrType::kFloat) draft.Maybe(attr.name, draft.Pick({0.125F, 0.3F, 1.5F}));
      if (attr.type == AttrType::kString) draft.MaybeChoice(attr.name);
    }
  };
  op.domain = [domain = unary.domain](Call&, size_t) { return domain; };
  op.formula = [floats = unary.floats, integers = unary.integers](Call& call) -> Outputs {
    const Estimate& x = call.Input(0);
    if (!IsFloat(x.dtype)) {
      return {
          MapWholes(call.arithmetic(), {x}, x.dtype, [&](Wholes in) { return integers(in[0]); })};
    }
    return {Map(call.arithmetic(), {x}, x.dtype, [&](Slices in) { return floats(call, in[0]); })};
  };
  return op;
}

Formula Plain(Bounded (*function)(const Bounded&)) {
  return [function](const Call&, const Bounded& x) { return function(x); };
}

Formula WithAlpha(Bounded (*function)(const Bounded&, double)) {
  return
      [function](const Call& call, const Bounded& x) { return function(x, call.Float("alpha")); };
}

// For x times a gate that closes at -Inf: the formula gives NaN there, and the limit is 0.
Bounded Gated(const Bounded& x, const Bounded& gate) {
  return OpenWhere(
      x * gate, x, [](double v) { return v == -kInf; }, kZeroTimesNan);
}

// Variant: x (x + 3) / 6 clamped, whose product overflows sooner.
Bounded HardSwish(const Bounded& x) {
  return Either(Gated(x, HardSigmoid(x, 1.0 / 6, 0.5)), x * Max(Min(x + 3, 6), 0) / 6);
}

Bounded Gelu(const Call& call, const Bounded& x) {
  const double root = std::sqrt(2 / std::numbers::pi);
  const Bounded odd = call.Text("approximate") == "tanh" ? Tanh(root * (x + 0.044715 * x * x * x))
                                                         : Erf(x / std::numbers::sqrt2);
  return 0.5 * Gated(x, 1 + odd);
}

// Beyond 1, erf lies between 0.84 and 1, and no rounding to an integer is stated.
Whole IntegerErf(Whole x) { return x.With(0, x.value() == 0); }

constexpr Domain kPositive = {.low = 0, .high = 4, .small = 1.0 / 1024, .large = 256};

}  // namespace

Ops UnaryOps() {
  const std::vector<Unary> table = {
      {.name = "Relu",
       .versions = {6, 13, 14},
       .floats = [](const Call&, const Bounded& x) { return Max(x, 0); },
       .integer_types = {"T", kSignedIntegers, 14},
       .integers = [](Whole x) { return Max(x, x.With(0)); }},
      {"LeakyRelu", {6, 16}, WithAlpha(LeakyRelu), {{"alpha", 0.01F}}},
      {"Elu", {6, 22}, WithAlpha(Elu), {{"alpha", 1.0F}}},
      {"Sigmoid", {6, 13}, Plain(Sigmoid)},
      {.name = "Tanh", .versions = {6, 13}, .floats = Plain(Tanh), .long_names = true},
      {.name = "HardSigmoid",
       .versions = {6, 22},
       .floats =
           [](const Call& call, const Bounded& x) {
             return HardSigmoid(x, call.Float("alpha"), call.Float("beta"));
           },
       .attrs = {{"alpha", 0.2F}, {"beta", 0.5F}}},
      {"HardSwish", {14, 22}, Plain(HardSwish)},
      {"Gelu", {20}, Gelu, {Attr::Choice("approximate", {"none", "tanh"})}},
      {"Softplus", {1, 22}, Plain(Softplus), {}, {.large = 4}},
      {.name = "Erf",
       .versions = {9, 13},
       .floats = Plain(Erf),
       .domain = {.large = 2},
       .long_names = true,
       .integer_types = {"T", kIntegers, 0, 13},
       .integers = IntegerErf},
      {.name = "Exp",
       .versions = {6, 13},
       .floats = Plain(Exp),
       .domain = {.large = 5},
       .long_names = true},
      {.name = "Log",
       .versions = {6, 13},
       .floats = Plain(Log),
       .domain = kPositive,
       .long_names = true},
      {.name = "Sqrt", .versions = {6, 13}, .floats = Plain(Sqrt), .domain = kPositive},
      {"Reciprocal", {6, 13}, [](const Call&, const Bounded& x) { return 1 / x; }},
      {.name = "Abs",
       .versions = {6, 13},
       .floats = Plain(Abs),
       .integer_types = {"T", kIntegers},
       .integers = [](Whole x) { return Abs(x); }},
      {.name = "Neg",
       .versions = {6, 13},
       .floats = [](const Call&, const Bounded& x) { return -x; },
       .integer_types = {"T", kSignedIntegers},
       .integers = [](Whole x) { return -x; }},
      {"Floor", {6, 13}, Plain(Floor)},
      {"Ceil", {6, 13}, Plain(Ceil)},
      {"Round", {11, 22}, Plain(RoundHalfEven)},
  };
  Ops ops;
  for (const Unary& unary : table) ops.push_back(Define(unary));
  return ops;
}

}  // namespace oprig::reference
