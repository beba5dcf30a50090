#include "reference/einsum/any_order.h"

#include <algorithm>

#include "core/elements.h"
#include "reference/bounded/summation.h"
#include "reference/einsum/contraction.h"
#include "reference/integers.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// Sums over all the terms of each output, which no order changes.
class Terms {
 public:
  Terms(const Arithmetic& arithmetic, const Equation& equation, const std::vector<Estimate>& inputs)
      : equation_(equation), inputs_(inputs) {
    for (const Estimate& x : inputs) {
      loaded_.push_back(Settled(Load(arithmetic, x, 0, 1, x.size())));
    }
  }

  // The equation in float64, on `function(value, radius)` of each element.
  template <typename Function>
  std::vector<double> Total(const Function& function) const {
    std::vector<Estimate> mapped;
    for (size_t k = 0; k < inputs_.size(); ++k) {
      const Bounded& x = loaded_[k];
      Tensor tensor(DType::kFloat64, inputs_[k].shape());
      auto* to = tensor.mutable_data<double>();
      for (int64_t i = 0; i < x.size(); ++i) to[i] = function(x.value[i], x.RadiusAt(i));
      mapped.push_back(Exactly(tensor));
    }
    return ToDoubles(Contracted(Arithmetic({}, true), equation_, mapped).value);
  }

  std::vector<double> Magnitudes() const {
    return Total([](double v, double) { return std::abs(v); });
  }

  bool AreExact() const {
    return std::ranges::none_of(loaded_, [](const Bounded& x) { return x.radius != nullptr; });
  }

  bool AreWhole() const {
    return AreExact() && std::ranges::all_of(loaded_, [](const Bounded& x) {
             return std::all_of(x.value.get(), x.value.get() + x.size(),
                                [](double v) { return v == std::floor(v); });
           });
  }

  bool AreZeroMean() const {
    return std::ranges::all_of(inputs_,
                               [](const Estimate& x) { return x.origin == Origin::kZeroMean; });
  }

 private:
  const Equation& equation_;
  const std::vector<Estimate>& inputs_;
  std::vector<Bounded> loaded_;
};

// Between two steps a result may be rounded to the tensors' type, or as the factor of a product.
struct Handover {
  Handover(const Arithmetic& arithmetic, DType dtype) {
    for (const FloatFormat& format : {arithmetic.compute, FormatOf(dtype),
                                      arithmetic.declared.operands.value_or(arithmetic.compute)}) {
      unit = std::max(unit, arithmetic.Unit(format));
      tiny = std::max(tiny, arithmetic.Tiny(format));
    }
  }

  double unit = 0;
  double tiny = 0;
};

// In any order, a term goes through fewer additions than there are terms, and through at most two
// handovers for each operand.
Bounded FloatsInAnyOrder(const Arithmetic& arithmetic, const Equation& equation,
                         const std::vector<Estimate>& inputs) {
  const Terms terms(arithmetic, equation, inputs);
  const bool drawn = terms.AreZeroMean();
  const std::vector<double> total = terms.Total([](double v, double) { return v; });
  const std::vector<double> magnitude = terms.Magnitudes();
  const std::vector<double> reach =
      terms.AreExact() ? magnitude
                       : terms.Total([](double v, double r) { return std::abs(v) + r; });
  const std::vector<double> squares =
      drawn ? terms.Total([](double v, double) { return v * v; }) : magnitude;
  // No product of some of the factors is above this, nor is what multiplies its underflow.
  const std::vector<double> ceiling =
      terms.Total([](double v, double r) { return std::max(std::abs(v) + r, 1.0); });

  const auto operands = static_cast<double>(inputs.size());
  const double handovers = 2 * operands;
  const SumError error(arithmetic, equation.TermCount() + operands);
  const Handover handover(arithmetic, inputs.front().dtype);
  const double exact_limit =
      terms.AreWhole() ? std::min(ExactSumLimit(arithmetic), 1 / handover.unit) : -1;
  const int64_t size = std::ssize(total);
  Bounded y{&arithmetic, 1, size, NewPlane(size), NewPlane(size)};
  y.unrounded = true;
  for (int64_t i = 0; i < size; ++i) {
    double own = error.Worst(reach[i]) + handovers * handover.unit * reach[i];
    if (drawn) {
      // A partial sum is a product of up to one sum for each operand, so its tail is heavier than
      // a matrix product's, and the norm counts once for each. Handovers add like a sum's errors.
      const double norm = operands * std::sqrt(squares[i]);
      own = std::min(own, error.Likely(total[i], norm) + 4 * std::sqrt(handovers) * handover.unit *
                                                             (std::abs(total[i]) + norm));
    }
    own += handovers * handover.tiny * ceiling[i];
    // Inf (a - b) is not Inf a - Inf b, so the order decides what a factor that is not finite
    // gives.
    const bool open = !(ceiling[i] <= OverflowLimit(arithmetic));
    if (open) arithmetic.NoteOpen("some order of contraction meets an overflow, a NaN or an Inf");
    y.value[i] = total[i];
    y.radius[i] = open ? kInf : (reach[i] <= exact_limit ? 0 : own + (reach[i] - magnitude[i]));
  }
  return y;
}

// Undefined where the terms' magnitudes add up to more than the type holds.
Estimate IntegersInAnyOrder(const Arithmetic& arithmetic, const Equation& equation,
                            const std::vector<Estimate>& inputs) {
  const Estimate y = Contracted(arithmetic, equation, inputs);
  const std::vector<Whole> values = LoadWholes(y, 0, y.size());
  const std::vector<double> magnitude = Terms(arithmetic, equation, inputs).Magnitudes();
  return CollectWholes(arithmetic, y.dtype, y.shape(), [&](int64_t i) {
    return values[i].With(values[i].value(), magnitude[i] <= static_cast<double>(Highest(y.dtype)));
  });
}

}  // namespace

Estimate ContractedInAnyOrder(const Arithmetic& arithmetic, const Equation& equation,
                              const std::vector<Estimate>& inputs) {
  if (IsOneStep(equation, inputs)) return Contracted(arithmetic, equation, inputs);
  const DType dtype = inputs.front().dtype;
  if (!IsFloat(dtype)) return IntegersInAnyOrder(arithmetic, equation, inputs);
  Collector y(dtype, equation.ShapeOf(equation.output));
  y.Put(FloatsInAnyOrder(arithmetic, equation, inputs), 0);
  return std::move(y).Finish();
}

}  // namespace oprig::reference
