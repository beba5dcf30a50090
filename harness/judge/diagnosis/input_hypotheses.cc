// That a device ignores an input's data, or some of it, or reads it another way.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/elements.h"
#include "harness/judge/diagnosis/hypothesis.h"
#include "reference/registry.h"
#include "reference/slices.h"

namespace oprig {
namespace {

using reference::Estimate;

// Element i becomes `change(i, its value)`, where a quantised value counts from its zero point.
void Rewrite(Reading& reading, size_t input, const std::function<double(int64_t, double)>& change) {
  const std::optional<Quantisation>& quant = reading.graph.inputs[input].quant;
  const double zero =
      quant && !quant->zero_point.empty() ? static_cast<double>(quant->zero_point.front()) : 0;
  Estimate& x = reading.inputs[input];
  std::vector<double> values = ToDoubles(x.value);
  for (int64_t i = 0; i < x.size(); ++i) {
    values[i] = change(i, values[i] - zero) + zero;
    Require(IsFloat(x.dtype) || (values[i] >= static_cast<double>(Lowest(x.dtype)) &&
                                 values[i] < static_cast<double>(Highest(x.dtype) + 1)),
            "it does not fit");
  }
  x.value = FromDoubles(x.dtype, x.shape(), values);
}

// The same bytes, taken to be laid out with the axes in `order`.
Estimate ReadAs(const Estimate& x, const Ints& order) {
  return Transposed(Reshaped(x, PermutedView(x.shape(), order).shape), reference::Inverse(order));
}

class Lister {
 public:
  Lister(const Question& question, size_t input, Hypotheses& all)
      : question_(question), value_(question.graph.inputs[input]), input_(input), all_(all) {}

  void AddIgnored(const reference::Port& port, bool first) {
    if (port.optional || (port.variadic && !first)) {
      Add("is ignored", [name = value_.name, variadic = port.variadic](Reading& r) {
        for (Node& node : r.graph.nodes) {
          if (variadic) std::erase(node.inputs, name);
          std::ranges::replace(node.inputs, name, std::string());
        }
      });
    }
    if (first || port.parameter) return;
    AddRewritten("is taken as 0", [](int64_t, double) { return 0.0; });
    AddRewritten("is taken as 1", [](int64_t, double) { return 1.0; });
    AddRewritten("counts twice", [](int64_t, double x) { return 2 * x; });
    AddRewritten("has the other sign", [](int64_t, double x) { return -x; });
  }

  void AddSwapped() {
    for (size_t other = input_ + 1; other < std::min<size_t>(question_.inputs.size(), input_ + 5);
         ++other) {
      const std::string& name = question_.graph.inputs[other].name;
      if (question_.graph.inputs[other].dtype != value_.dtype) continue;
      Add("and " + name + " are swapped", [a = value_.name, b = name](Reading& r) {
        for (Node& node : r.graph.nodes) {
          for (std::string& input : node.inputs) input = input == a ? b : (input == b ? a : input);
        }
      });
    }
  }

  void AddLayouts() {
    const int64_t rank = std::ssize(value_.shape);
    const auto add_order = [&](const std::string& how, const std::function<void(Ints&)>& change) {
      Ints order = reference::AxisRange(0, rank);
      change(order);
      AddMoved(how, [=](const Estimate& x) { return ReadAs(x, order); });
    };
    if (rank >= 2)
      add_order("is read as if it were transposed",
                [&](Ints& o) { std::swap(o[rank - 1], o[rank - 2]); });
    if (rank < 3) return;
    AddMoved("is flipped along its spatial axes", [=](const Estimate& x) {
      View view{x.shape(), Strides(x.shape()), ElementCount(x.shape(), 2, rank) - 1};
      for (int64_t axis = 2; axis < rank; ++axis) view.strides[axis] *= -1;
      return Viewed(x, view);
    });
    add_order("is read with its channels last",
              [](Ints& o) { std::rotate(o.begin() + 1, o.begin() + 2, o.end()); });
    add_order("is read with its first two axes swapped", [](Ints& o) { std::swap(o[0], o[1]); });
  }

  void AddSignedness() {
    if (value_.dtype != DType::kInt8 && value_.dtype != DType::kUInt8) return;
    const DType other = value_.dtype == DType::kInt8 ? DType::kUInt8 : DType::kInt8;
    Add(Cat("is read as ", other), [input = input_, other](Reading& r) {
      const Tensor& given = r.inputs[input].value;
      r.inputs[input] = reference::Exactly(FromInts(other, given.shape(), ToInts(given)));
      r.graph.inputs[input].dtype = other;
    });
  }

  // A term that is left out of a sum is as good as 0, and of a maximum as -Inf.
  void AddCutShort(double neutral) {
    const Ints strides = Strides(value_.shape);
    for (size_t axis = 0; axis < strides.size(); ++axis) {
      const int64_t length = value_.shape[axis];
      if (length < 2) continue;
      const auto cut = [&](const std::string& which, int64_t first, int64_t end) {
        AddRewritten(fmt::format("loses {} along axis {}", which, axis),
                     [=, stride = strides[axis]](int64_t i, double x) {
                       return i / stride % length >= first && i / stride % length < end ? neutral
                                                                                        : x;
                     });
      };
      cut("its last element", length - 1, length);
      for (int64_t width = 4, before = 1; width < length && width <= 256; width *= 2) {
        if (length % width > before)
          cut(fmt::format("the {} after a multiple of {}", before = length % width, width),
              length - length % width, length);
      }
      cut("its first element", 0, 1);
      AddMoved(fmt::format("is stuck at its first element along axis {}", axis),
               [=](const Estimate& x) {
                 View view{x.shape(), strides};
                 view.strides[axis] = 0;
                 return Viewed(x, view);
               });
    }
  }

 private:
  void Add(const std::string& how, std::function<void(Reading&)> change) {
    all_.push_back({{"input:" + value_.name, value_.name + " " + how}, std::move(change)});
  }
  void AddRewritten(const std::string& how, const std::function<double(int64_t, double)>& change) {
    Add(how, [=, input = input_](Reading& r) { Rewrite(r, input, change); });
  }
  void AddMoved(const std::string& how, const std::function<Estimate(const Estimate&)>& move) {
    Add(how, [=, input = input_](Reading& r) { r.inputs[input] = move(r.inputs[input]); });
  }

  const Question& question_;
  const Value& value_;
  size_t input_;
  Hypotheses& all_;
};

}  // namespace

Hypotheses OfInputs(const Question& question) {
  constexpr size_t kMostInputs = 16;
  const Graph& graph = question.graph;
  Hypotheses all;
  // What concerns a whole input comes before what concerns parts of any.
  Hypotheses parts;
  for (size_t input = 0; input < std::min(graph.inputs.size(), kMostInputs); ++input) {
    const Value& value = graph.inputs[input];
    const auto reads = [&](const Node& node) {
      return std::ranges::count(node.inputs, value.name) > 0;
    };
    const auto node = std::ranges::find_if(graph.nodes, reads);
    if (node == graph.nodes.end() || ElementCount(value.shape) == 0) continue;
    const size_t position = std::ranges::find(node->inputs, value.name) - node->inputs.begin();
    const reference::Port& port = reference::FindSignature(node->op, graph.opset).InputAt(position);
    Lister lister(question, input, all);
    lister.AddIgnored(port, position == 0);
    lister.AddSwapped();
    if (port.parameter) continue;
    lister.AddLayouts();
    lister.AddSignedness();
    const auto is = [&](const char* word) {
      return IsFloat(value.dtype) && node->op.find(word) != std::string::npos;
    };
    Lister(question, input, parts)
        .AddCutShort(is("Max") ? -kInf : (is("Min") ? kInf : (is("Prod") ? 1 : 0)));
  }
  std::ranges::move(parts, std::back_inserter(all));
  return all;
}

}  // namespace oprig
