#include "reference/bounded/activations.h"

#include <numbers>

#include "reference/bounded/functions.h"
#include "reference/bounded/fused.h"

namespace oprig::reference {
namespace {

constexpr std::string_view kBodyConstants = "the float32 constants of the op's function body";

// In float64, the radius of half of the least number underflows along with the value.
Bounded Halving(const Bounded& y) {
  const FloatFormat& compute = y.arithmetic->compute;
  if (compute != kFloat64Format) return y;
  return Widened(y, Constant(*y.arithmetic, compute.min_subnormal()));
}

// For x times a gate that closes at -Inf: the formula gives NaN there, and the limit is 0.
template <typename T>
T Gated(const T& x, const T& gate) {
  return OpenWhereWild(
      x * gate, x, [](double v) { return v == -kInf; }, kZeroTimesNan);
}

template <typename T>
T Ramp(const T& x, double alpha, double beta) {
  return Max(Min(alpha * x + beta, 1), 0);
}

}  // namespace

Bounded LeakyRelu(const Bounded& x, double alpha) { return BySign(x, alpha * x, x); }

Bounded Elu(const Bounded& x, double alpha) { return BySign(x, alpha * Expm1(Min(x, 0)), x); }

Bounded HardSigmoid(const Bounded& x, double alpha, double beta) { return Ramp(x, alpha, beta); }

// The variant rounds relative to the result three more times: in its sum, its product and the
// reciprocal of 6. Its product overflows sooner.
Bounded HardSwish(const Bounded& x) {
  if (x.arithmetic->compute == kFloat64Format && x.arithmetic->Admits(kBodyConstants)) {
    const Bounded y = Either(Gated(x, Ramp(x, 1.0 / 6, 0.5)), x * Max(Min(x + 3, 6), 0) / 6);
    return Halving(Either(y, Gated(x, Ramp(x, 1.0F / 6, 0.5))));
  }
  const auto written = [](const auto& t) { return Gated(t, Ramp(t, 1.0 / 6, 0.5)); };
  const auto both = [=](const auto& t) {
    const auto y = written(t);
    return OpenIfOverflows(WithRoundings(Settled(y), 3, y), 6 * y);
  };
  return Halving(x.arithmetic->Admits("x clamp(x + 3, 0, 6) / 6") ? Fused(both, x) : written(x));
}

Bounded Gelu(const Bounded& x, bool by_tanh) {
  const auto gated = [&](const Bounded& odd) {
    return Fused([](const auto& t, const auto& s) { return 0.5 * Gated(t, 1 + s); }, x, odd);
  };
  const auto with_tanh = [&](double root, double cube) {
    return gated(
        Tanh(Fused([=](const auto& t) { return Settled(root * (t + cube * t * t * t)); }, x)));
  };
  const auto scaled = [](const auto& t) { return Settled(t / std::numbers::sqrt2); };
  if (!by_tanh) return Halving(gated(Erf(Fused(scaled, x))));
  constexpr double kSquare = 2 / std::numbers::pi;
  const Bounded y = with_tanh(std::sqrt(kSquare), 0.044715);
  if (x.arithmetic->compute != kFloat64Format || !x.arithmetic->Admits(kBodyConstants))
    return Halving(y);
  return Halving(Either(y, with_tanh(std::sqrt(kFloat32Format.Round(kSquare)), 0.044715F)));
}

Bounded WrittenSoftplus(const Bounded& x) { return OpenIfOverflows(Softplus(x), Exp(x)); }

Bounded Mish(const Bounded& x) { return Gated(x, Tanh(Softplus(x))); }

Bounded Swish(const Bounded& x, double alpha) { return Halving(Gated(x, Sigmoid(alpha * x))); }

}  // namespace oprig::reference
