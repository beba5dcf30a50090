#include "reference/recurrent/gate_functions.h"

#include <algorithm>

#include "reference/bounded/activations.h"
#include "reference/bounded/elementwise.h"
#include "reference/bounded/functions.h"

namespace oprig::reference {
namespace {

struct Kind {
  std::string_view name;
  Bounded (*formula)(const Bounded& x, double alpha, double beta);
  // Of alpha and then beta, as far as it takes them. NaN where no ONNX op gives a default.
  std::vector<float> defaults;
};

template <Bounded (*function)(const Bounded&)>
Bounded Plain(const Bounded& x, double, double) {
  return function(x);
}

template <Bounded (*function)(const Bounded&, double)>
Bounded WithAlpha(const Bounded& x, double alpha, double) {
  return function(x, alpha);
}

Bounded Relu(const Bounded& x) { return Max(x, 0); }

// At an infinity the formula gives NaN, and the limit is 1 or -1.
Bounded Softsign(const Bounded& x) {
  return OpenWhereWild(
      x / (1 + Abs(x)), x, [](double v) { return std::isinf(v); }, kZeroTimesNan);
}

// Unlike the op of this name, it keeps an x that equals alpha.
Bounded ThresholdedRelu(const Bounded& x, double alpha) {
  return BySign(x - alpha, Expanded(Constant(*x.arithmetic, 0), x.rows, x.cols), x);
}

Bounded Affine(const Bounded& x, double alpha, double beta) { return alpha * x + beta; }

Bounded ScaledTanh(const Bounded& x, double alpha, double beta) { return alpha * Tanh(beta * x); }

// These come first in the table, and stay within [-1, 1] as they are drawn.
constexpr size_t kBoundedKinds = 5;

const std::vector<Kind>& Kinds() {
  constexpr float kNone = std::numeric_limits<float>::quiet_NaN();
  static const std::vector<Kind> kinds = {{"Sigmoid", Plain<Sigmoid>},
                                          {"Tanh", Plain<Tanh>},
                                          {"HardSigmoid", HardSigmoid, {0.2F, 0.5F}},
                                          {"ScaledTanh", ScaledTanh, {kNone, kNone}},
                                          {"Softsign", Plain<Softsign>},
                                          {"Relu", Plain<Relu>},
                                          {"Affine", Affine, {kNone, kNone}},
                                          {"LeakyRelu", WithAlpha<LeakyRelu>, {0.01F}},
                                          {"ThresholdedRelu", WithAlpha<ThresholdedRelu>, {1.0F}},
                                          {"Elu", WithAlpha<Elu>, {1.0F}},
                                          {"Softplus", Plain<WrittenSoftplus>}};
  return kinds;
}

const Kind& FindKind(const std::string& name) {
  const auto found = std::ranges::find(Kinds(), name, &Kind::name);
  if (found != Kinds().end()) return *found;
  Strings known;
  for (const Kind& kind : Kinds()) known.emplace_back(kind.name);
  throw InvalidInput(Cat("there is no activation '", name, "'", Suggest(name, known)));
}

constexpr std::array<std::string_view, 2> kParameters = {"activation_alpha", "activation_beta"};

// One of the two lists. Only the functions that have such a parameter consume a value.
class Parameters {
 public:
  Parameters(Call& call, size_t which) : call_(call), which_(which) {
    if (call.Has(kParameters[which])) values_ = call.FloatList(kParameters[which]);
  }

  double Next(const Kind& kind) {
    if (which_ >= kind.defaults.size()) return 0;
    if (used_ < values_.size()) return values_[used_++];
    if (!std::isnan(kind.defaults[which_])) return kind.defaults[which_];
    call_.LeaveOpen(Cat(kind.name, " has no default ", kParameters[which_]));
    return 1;
  }

 private:
  Call& call_;
  size_t which_;
  std::vector<double> values_;
  size_t used_ = 0;
};

}  // namespace

std::vector<GateFunction> ReadGateFunctions(Call& call, const Strings& defaults,
                                            int64_t directions) {
  const size_t count = defaults.size() * directions;
  Strings names = defaults;
  if (directions == 2) names.insert(names.end(), defaults.begin(), defaults.end());
  if (call.Has("activations")) names = call.TextList("activations");
  // RNN's default names two, whatever the direction.
  Require(names.size() == count || (count == 1 && names.size() == 2), "'activations' must name ",
          count, " functions, but names ", names.size());
  names.resize(count);
  call.Resolve("activations", names);
  Parameters alphas(call, 0);
  Parameters betas(call, 1);
  std::vector<GateFunction> functions;
  for (const std::string& name : names) {
    const Kind& kind = FindKind(name);
    functions.emplace_back(
        [formula = kind.formula, alpha = alphas.Next(kind),
         beta = betas.Next(kind)](const Bounded& x) { return formula(x, alpha, beta); });
  }
  return functions;
}

void DrawGateFunctions(Draft& draft, int64_t count, int64_t period) {
  Strings names;
  std::array<Floats, 2> values;
  bool needed = false;
  for (int64_t i = 0; i < count; ++i) {
    const bool bounded = period > 1 && i % period == 0;
    const Kind& kind = Kinds()[draft.Below(bounded ? kBoundedKinds : Kinds().size())];
    names.emplace_back(kind.name);
    for (size_t which = 0; which < kind.defaults.size(); ++which) {
      values[which].push_back(draft.Pick({0.125F, 0.3F, 0.75F}));
      needed |= std::isnan(kind.defaults[which]);
    }
  }
  draft.Set("activations", names);
  for (size_t which = 0; which < values.size(); ++which) {
    if (!values[which].empty() && (needed || draft.Chance(0.7))) {
      draft.Set(kParameters[which], values[which]);
    }
  }
}

}  // namespace oprig::reference
