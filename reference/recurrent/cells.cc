#include "reference/recurrent/cells.h"

#include "reference/bounded/elementwise.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

// Which of x W' + Wb and h R' + Rb a sum has.
enum class Parts : uint8_t { kBoth, kInput, kState };

int64_t UnitsOf(const Layer& layer) { return layer.call.Input("R").dim(2); }

GateSum SumOf(const Layer& layer, int64_t gate, Parts parts = Parts::kBoth) {
  const Call& call = layer.call;
  const int64_t units = UnitsOf(layer);
  const int64_t rows = call.Input("R").dim(1);
  const auto matrix = [&](const Estimate& x, bool wanted) {
    const int64_t cols = wanted ? x.dim(2) : 0;
    return Viewed(x, {{units, cols}, {cols, 1}, (layer.direction * rows + gate * units) * cols});
  };
  const int64_t first = (2 * layer.direction + (parts == Parts::kState ? 1 : 0)) * rows;
  const Estimate biases =
      call.Has("B")
          ? Viewed(call.Input("B"),
                   {{units, parts == Parts::kBoth ? 2 : 1}, {1, rows}, first + gate * units})
          : matrix(call.Input("R"), false);
  return {call.arithmetic(), layer.feedback, matrix(call.Input("W"), parts != Parts::kState),
          matrix(call.Input("R"), parts != Parts::kInput), biases};
}

Bounded Clipped(const Layer& layer, const Bounded& x) {
  if (!layer.call.Has("clip")) return x;
  return Max(Min(x, layer.call.Float("clip")), -layer.call.Float("clip"));
}

Bounded Activated(const Layer& layer, size_t function, const Bounded& x) {
  return WithMargin(layer.feedback, layer.functions[function], Clipped(layer, x));
}

// An absent P is 0, which a device may multiply by or not.
Bounded WithPeephole(const Layer& layer, int64_t gate, const Bounded& sum, const Bounded& c) {
  const Call& call = layer.call;
  if (!call.Has("P")) {
    return OpenWhereWild(
        sum, c, [](double v) { return std::isinf(v); }, kZeroTimesNan);
  }
  return sum + Load(call.arithmetic(), call.Input("P"), (3 * layer.direction + gate) * c.cols, 1,
                    c.cols) *
                   c;
}

}  // namespace

Cell RnnCell(const Layer& layer) {
  return [&layer, sum = SumOf(layer, 0)](const Bounded& x, const State& state) -> State {
    return {Activated(layer, 0, sum(x, state[0]))};
  };
}

// Variant: the last line as n + z (h - n).
Cell GruCell(const Layer& layer) {
  const bool reset_last = layer.call.Flag("linear_before_reset");
  std::vector<GateSum> sums = {SumOf(layer, 0), SumOf(layer, 1),
                               SumOf(layer, 2, reset_last ? Parts::kInput : Parts::kBoth)};
  if (reset_last) sums.push_back(SumOf(layer, 2, Parts::kState));
  return [&layer, reset_last, sums](const Bounded& x, const State& state) -> State {
    const Bounded& h = state[0];
    const Bounded z = Activated(layer, 0, sums[0](x, h));
    const Bounded r = Activated(layer, 0, sums[1](x, h));
    const Bounded n = Settled(
        Activated(layer, 1, reset_last ? sums[2](x, h) + r * sums[3](x, h) : sums[2](x, r * h)));
    // The variant's own roundings; what the operands carry is the same in both forms.
    const Bounded other = ValuesOf(n) + ValuesOf(z) * (ValuesOf(h) - ValuesOf(n));
    const Bounded next = WithVariant((1 - z) * n + z * h, RadiiOf(other), "n + z (h - n)");
    return {OpenWhereWild(
        next, ValuesOf(n) + ValuesOf(h), [](double v) { return std::isinf(v); }, kOverflow)};
  };
}

// Coupled gates are f = 1 - i, which leaves the forget gate's weights unused.
Cell LstmCell(const Layer& layer) {
  enum : uint8_t { kInput, kOutput, kForget, kCell };
  const std::array sums = {SumOf(layer, kInput), SumOf(layer, kOutput), SumOf(layer, kForget),
                           SumOf(layer, kCell)};
  return [&layer, sums](const Bounded& x, const State& state) -> State {
    const auto gate = [&](int64_t which, const Bounded& c) {
      return Activated(layer, 0, WithPeephole(layer, which, sums[which](x, state[0]), c));
    };
    const Bounded i = gate(kInput, state[1]);
    const Bounded f = layer.call.Flag("input_forget") ? 1 - i : gate(kForget, state[1]);
    const Bounded c = f * state[1] + i * Activated(layer, 1, sums[kCell](x, state[0]));
    const Bounded shown = layer.clips_cell ? Activated(layer, 2, c)
                                           : WithMargin(layer.feedback, layer.functions[2], c);
    return {gate(kOutput, c) * shown, c};
  };
}

}  // namespace oprig::reference
