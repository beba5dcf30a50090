// The data of a drawn case: a probe's, with patterns laid over it.
#include <algorithm>

#include "harness/hunt/draw/draw.h"

namespace oprig::hunt {
namespace {

// One input's elements, on their way to a pattern.
class Painter {
 public:
  Painter(const Tensor& tensor, Random& random)
      : dtype_(tensor.dtype()),
        shape_(tensor.shape()),
        numbers_(NumbersOf(tensor)),
        random_(random) {}

  Tensor Finish(bool divisor) && {
    // These trap, and what the specification says of them is only that they may.
    if (divisor && !IsFloat(dtype_))
      std::ranges::replace_if(
          numbers_, [](Number x) { return std::trunc(x) == 0 || x == -1; }, 3);
    return FromNumbers(dtype_, shape_, numbers_);
  }

  // Finds faults in a vector's body or its tail, and in what a loop starts from.
  void Lone() {
    const Number edge = Edge();
    const size_t last = numbers_.size() - 1;
    for (int left = Pick(random_, {1, 1, 2, 4}); left > 0; --left)
      numbers_[Pick<size_t>(random_, {0, last, random_.Below(last + 1), random_.Below(last + 1)})] =
          edge;
  }

  // Finds a maximum that starts too high, and a value that is subtracted from itself.
  void Filled() {
    const Number edge = Edge();
    ForSome([&](Number& x) { x = edge; });
  }

  // Finds comparisons that look at a part of the bits, and ties that go the wrong way.
  void Mixed() {
    const double share = Pick(random_, {0.3, 0.7, 1.0});
    const std::array<Number, 3> palette = {Edge(), Edge(), Small()};
    const size_t colours = 2 + random_.Below(2);
    for (Number& x : numbers_) {
      if (random_.Chance(share)) x = palette[2 - random_.Below(colours)];
    }
  }

  // As the scores of attention are, wherever a row starts.
  void Masked() {
    const Number mask = IsFloat(dtype_) && random_.Chance(0.7) ? -kInf : Lowest();
    for (Number& x : numbers_) x = random_.Chance(0.4) ? mask : x;
  }

  // Finds a variance that cancels, and weights that do not add up to 1.
  void Flat() {
    const Number level = IsFloat(dtype_) ? Mean() * (1 + random_.Unit()) : numbers_[0];
    ForSome([&](Number& x) { x = level; });
  }

  // A large mean with a small variance, which is also beyond the range of exp.
  void Shifted() {
    const Number mean = IsFloat(dtype_) ? Mean() : Edge();
    const Number spread = Pick<Number>(random_, {1, 1, 0x1p-6});
    ForSome([&](Number& x) { x = mean + (IsFloat(dtype_) ? x * spread : Small()); });
  }

  // Reaches the tails of functions, and where they cancel near 0.
  void Scaled() {
    const Number factor =
        IsFloat(dtype_) ? Pick<Number>(random_, {1e-8L, 1e-3L, 3, 10, 50, 1e3L, 1e9L}) : 0x1p-3;
    for (Number& x : numbers_) x *= factor;
  }

  // Exact ties, for rounding and for orderings.
  void Coarse() {
    const Number step = IsFloat(dtype_) ? Pick<Number>(random_, {0.25, 0.5, 1, 4}) : 1;
    for (Number& x : numbers_) x = IsFloat(dtype_) ? std::round(x / step) * step + 0 : Small();
  }

 private:
  Number Small() { return random_.Between(Lowest() < 0 ? -3 : 0, 9); }
  Number Lowest() const { return IsFloat(dtype_) ? -FormatOf(dtype_).max : oprig::Lowest(dtype_); }
  Number Mean() {
    return Pick<Number>(random_, {1, 20, 200, 1e3L, 1e4L, 1e6L}) * (random_.Chance(0.5) ? 1 : -1);
  }

  Number Edge() {
    if (IsFloat(dtype_)) {
      if (random_.Chance(0.5))
        return Pick<Number>(random_, {kNaN, kInf, -kInf, -kInf, Lowest(), -0.0L, 0});
      // Where a cast to an integer or to a narrower float ends.
      if (random_.Chance(0.3)) {
        const Number power =
            std::ldexp(Number{1}, Pick(random_, {7, 8, 9, 15, 16, 24, 31, 32, 53, 63}));
        return (random_.Chance(0.5) ? 1 : -1) *
               Pick<Number>(random_, {power, power + 1, power - 0.5L, power * 0.95L});
      }
      const std::vector<double> edges = SpecialFloats(FormatOf(dtype_));
      return edges[random_.Below(edges.size())];
    }
    if (random_.Chance(0.3)) return random_.Chance(0.6) ? Lowest() : Highest(dtype_);
    const std::vector<WideInt> edges = SpecialIntegers(dtype_, false);
    const auto edge = static_cast<Number>(edges[random_.Below(edges.size())]);
    // The whole band above an edge shares its high bits.
    return random_.Chance(0.6) ? edge : std::trunc(edge * (1 + random_.Unit()));
  }

  // All of the elements, a row along some axis, or a slice across it.
  template <typename Visit>
  void ForSome(const Visit& visit) {
    const uint64_t kind = shape_.empty() ? 0 : random_.Below(3);
    if (kind == 0) {
      std::ranges::for_each(numbers_, visit);
      return;
    }
    const size_t axis = random_.Chance(0.5) ? shape_.size() - 1 : random_.Below(shape_.size());
    const int64_t stride = Strides(shape_)[axis];
    const auto along = [&](int64_t i) { return i / stride % shape_[axis]; };
    const auto place = [&](int64_t i) { return kind == 1 ? i - along(i) * stride : along(i); };
    const int64_t chosen =
        place(random_.Chance(0.3) ? 0 : random_.Between(0, std::ssize(numbers_) - 1));
    for (int64_t i = 0; i < std::ssize(numbers_); ++i) {
      if (place(i) == chosen) visit(numbers_[i]);
    }
  }

  DType dtype_;
  Shape shape_;
  Numbers numbers_;
  Random& random_;
};

// Only on inputs of the first node, and not on those whose op says that they need more care.
void Paint(Case& c, Trial& trial, Random& random) {
  using Pattern = void (Painter::*)();
  const reference::Evaluator evaluator(trial.graph, trial.inputs, {});
  const Node& node = trial.graph.nodes[0];
  for (const size_t i : DataInputs(c)) {
    const Value& input = c.graph.inputs[i];
    const size_t position = std::ranges::find(node.inputs, input.name) - node.inputs.begin();
    if (position == node.inputs.size() || input.quant || input.dtype == DType::kBool ||
        ElementCount(input.shape) == 0 || (i > 0 && random.Chance(0.5)))
      continue;
    const reference::Domain domain = evaluator.DomainOf(position);
    if (!domain.special || domain.indices || evaluator.DataOf(position, random)) continue;
    Painter painter(trial.inputs[i].value, random);
    if (random.Chance(0.6))
      (painter.*Pick<Pattern>(random, {&Painter::Flat, &Painter::Shifted, &Painter::Scaled,
                                       &Painter::Coarse}))();
    if (random.Chance(0.6))
      (painter.*Pick<Pattern>(random, {&Painter::Lone, &Painter::Filled, &Painter::Mixed,
                                       &Painter::Masked}))();
    SetValues(c, i, std::move(painter).Finish(domain.divisor));
  }
}

}  // namespace

std::optional<Case> WithData(const Case& form, Random& random) {
  for (int tries = 0; tries < 3; ++tries) {
    const Probe probe = Pick(random, {Probe::kRandom, Probe::kRandom, Probe::kRandom, Probe::kExact,
                                      Probe::kExact, Probe::kSpecial});
    std::optional<Inspection> seen = Inspect(form, random.Next(), probe);
    if (!seen) break;
    Case c = Frozen(form, seen->trial);
    if (probe != Probe::kSpecial && random.Chance(0.75)) {
      Paint(c, seen->trial, random);
      seen = Inspect(c);
    }
    if (seen && seen->defined()) return c;
  }
  return std::nullopt;
}

}  // namespace oprig::hunt
