#include "reference/einsum/contraction.h"

#include <algorithm>

#include "reference/bounded/elementwise.h"
#include "reference/bounded/reductions.h"
#include "reference/integers.h"
#include "reference/products.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

bool Has(const Ints& labels, int64_t label) { return std::ranges::count(labels, label) > 0; }

int64_t PositionOf(const Ints& labels, int64_t label) {
  return std::ranges::find(labels, label) - labels.begin();
}

template <typename Test>
Ints Those(Ints labels, const Test& test) {
  std::erase_if(labels, std::not_fn(test));
  return labels;
}

Ints Chained(std::initializer_list<Ints> groups) {
  Ints all;
  for (const Ints& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

// A tensor whose labels differ, and which has no axis of length 1: those broadcast by their
// absence.
struct Operand {
  Estimate x;
  Ints labels;

  Estimate InOrder(const Ints& wanted) const {
    Ints order;
    for (const int64_t label : wanted) {
      if (Has(labels, label)) order.push_back(PositionOf(labels, label));
    }
    return Transposed(x, order);
  }
};

// A repeated label takes the diagonal.
Operand OperandOf(const Estimate& x, const Ints& term) {
  const Ints strides = Strides(x.shape());
  View view;
  Ints labels;
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    if (x.dim(axis) == 1) continue;
    if (!Has(labels, term[axis])) {
      labels.push_back(term[axis]);
      view.shape.push_back(x.dim(axis));
      view.strides.push_back(0);
    }
    view.strides[PositionOf(labels, term[axis])] += strides[axis];
  }
  return {Viewed(x, view), labels};
}

class Contraction {
 public:
  Contraction(const Equation& equation, const std::vector<Estimate>& inputs) : equation_(equation) {
    for (size_t i = 0; i < inputs.size(); ++i) {
      operands_.push_back(OperandOf(inputs[i], equation.terms[i]));
      Count(operands_.back().labels, 1);
    }
    Count(equation.output, 1);
  }

  bool IsOneStep() const {
    const auto sums_alone = [&](const Operand& operand) { return !Lone(operand).empty(); };
    return operands_.size() == 1 ||
           (operands_.size() == 2 && std::ranges::none_of(operands_, sums_alone));
  }

  Estimate Run(const Arithmetic& arithmetic) && {
    for (Operand& operand : operands_) operand = Summed(arithmetic, operand);
    Operand result = operands_.front();
    operands_.erase(operands_.begin());
    // The partner that leaves the smallest result goes next.
    while (!operands_.empty()) {
      const auto next = std::ranges::min_element(
          operands_, {}, [&](const Operand& other) { return Growth(result, other); });
      result = Paired(arithmetic, result, *next);
      operands_.erase(next);
    }
    return Reshaped(result.InOrder(equation_.output), equation_.ShapeOf(equation_.output));
  }

 private:
  void Count(const Ints& labels, int64_t change) {
    for (const int64_t label : labels) uses_[label] += change;
  }

  // The labels that no other operand has, nor the output.
  Ints Lone(const Operand& operand) const {
    return Those(operand.labels, [&](int64_t label) { return uses_.at(label) == 1; });
  }

  double Growth(const Operand& a, const Operand& b) const {
    double growth = 1;
    for (const int64_t label : b.labels) {
      const auto length = static_cast<double>(std::max<int64_t>(equation_.lengths.at(label), 1));
      if (!Has(a.labels, label)) {
        growth *= length;
      } else if (uses_.at(label) == 2) {
        growth /= length;
      }
    }
    return growth;
  }

  Operand Summed(const Arithmetic& arithmetic, const Operand& operand) const {
    const Ints lone = Lone(operand);
    if (lone.empty()) return operand;
    Ints axes;
    for (const int64_t label : lone) axes.push_back(PositionOf(operand.labels, label));
    const DType dtype = operand.x.dtype;
    const Estimate sums = IsFloat(dtype)
                              ? MapAlong(arithmetic, operand.x, axes, {dtype, true},
                                         [](const Bounded& rows) { return Sum(rows); })
                              : ReduceWholes(arithmetic, operand.x, axes, dtype,
                                             [&](Wholes terms) { return Sum(terms, dtype); });
    const Ints kept = Those(operand.labels, [&](int64_t label) { return !Has(lone, label); });
    return {Reshaped(sums, equation_.ShapeOf(kept)), kept};
  }

  Operand Paired(const Arithmetic& arithmetic, const Operand& a, const Operand& b) {
    const Ints shared = Those(a.labels, [&](int64_t label) { return Has(b.labels, label); });
    const Ints batch = Those(shared, [&](int64_t label) { return uses_.at(label) > 2; });
    const Ints depth = Those(shared, [&](int64_t label) { return uses_.at(label) == 2; });
    const auto own = [&](int64_t label) { return !Has(shared, label); };
    const Ints rows = Those(a.labels, own);
    const Ints cols = Those(b.labels, own);
    const auto size = [&](const Ints& labels) { return ElementCount(equation_.ShapeOf(labels)); };
    const auto matrices = [&](const Operand& operand, const Ints& down, const Ints& across) {
      return Reshaped(operand.InOrder(Chained({batch, down, across})),
                      {size(batch), size(down), size(across)});
    };
    const Estimate left = matrices(a, rows, depth);
    const Estimate right = matrices(b, depth, cols);
    // With nothing to add up, a batch of tiny matrices would be slow.
    const bool plain = depth.empty() && IsFloat(left.dtype) && !arithmetic.declared.operands;
    const Estimate product =
        plain ? Map(arithmetic, {left, right}, left.dtype, [](Slices in) { return in[0] * in[1]; })
              : Multiply(arithmetic, left, right);
    Count(shared, -1);
    const Ints labels = Chained({batch, rows, cols});
    return {Reshaped(product, equation_.ShapeOf(labels)), labels};
  }

  const Equation& equation_;
  std::vector<Operand> operands_;
  // How many of the operands that are left, and the output, have each label.
  std::map<int64_t, int64_t> uses_;
};

}  // namespace

bool IsOneStep(const Equation& equation, const std::vector<Estimate>& inputs) {
  return Contraction(equation, inputs).IsOneStep();
}

Estimate Contracted(const Arithmetic& arithmetic, const Equation& equation,
                    const std::vector<Estimate>& inputs) {
  return Contraction(equation, inputs).Run(arithmetic);
}

}  // namespace oprig::reference
