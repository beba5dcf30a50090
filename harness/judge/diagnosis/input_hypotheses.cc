// That a device ignores an input's data, or some of it, or reads it another way.
#include <fmt/format.h>

#include <algorithm>

#include "core/elements.h"
#include "harness/judge/diagnosis/failure.h"
#include "harness/judge/diagnosis/hypothesis.h"
#include "reference/registry.h"
#include "reference/slices.h"

namespace oprig {
namespace {

using reference::Estimate;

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
    if (port.parameter) return;
    AddBlank();
    if (first) return;
    AddRewritten("is taken as 1", [](int64_t, double) { return 1.0; });
    AddRewritten("counts twice", [](int64_t, double x) { return 2 * x; });
    AddRewritten("has the other sign", [](int64_t, double x) { return -x; });
    AddRewritten("is squared", [](int64_t, double x) { return x * x; });
    AddRepeated();
  }

  void AddBlank() {
    AddRewritten("is taken as 0", [](int64_t, double) { return 0.0; });
  }

  void AddIndices() {
    if (value_.dtype != DType::kInt32 && value_.dtype != DType::kInt64) return;
    AddRewritten("is taken as 0 where it is negative",
                 [](int64_t, double x) { return std::max(x, 0.0); });
    AddRewritten("passes through float16",
                 [](int64_t, double x) { return kFloat16Format.Round(x); });
    if (value_.dtype != DType::kInt64) return;
    AddMoved("is read as int32", [](const Estimate& x) {
      const auto* halves = x.value.data<int32_t>();
      return reference::Exactly(FromInts(x.dtype, x.shape(), Ints(halves, halves + x.size())));
    });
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
    for (int64_t axis = 0; axis < rank; ++axis) {
      if (value_.shape[axis] == 1) continue;
      AddMoved(Cat("is reversed along axis ", axis), [=](const Estimate& x) {
        View view{x.shape(), Strides(x.shape())};
        view.offset = (x.dim(axis) - 1) * view.strides[axis];
        view.strides[axis] *= -1;
        return Viewed(x, view);
      });
    }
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
      if (value_.shape[axis] < 2) continue;
      AddCuts(Cat("along axis ", axis), value_.shape[axis], strides[axis], neutral);
      AddMoved(Cat("is stuck at its first element along axis ", axis), [=](const Estimate& x) {
        View view{x.shape(), strides};
        view.strides[axis] = 0;
        return Viewed(x, view);
      });
    }
    if (strides.size() > 3) AddCuts("in each channel", strides[1], 1, neutral);
  }

 private:
  void AddCuts(const std::string& where, int64_t length, int64_t stride, double neutral) {
    const auto change = [&](const std::string& how, int64_t first, int64_t end, bool doubled) {
      AddRewritten(how + " " + where, [=](int64_t i, double x) {
        const int64_t at = i / stride % length;
        if (at < first || at >= end) return x;
        return doubled ? 2 * x : neutral;
      });
    };
    change("loses its last element", length - 1, length, false);
    for (int64_t width = 4, before = 1; width < length && width <= 256; width *= 2) {
      if (length % width <= before) continue;
      before = length % width;
      change(fmt::format("loses its last {} elements, the tail after a multiple of {},", before,
                         WidestTile(length, width)),
             length - before, length, false);
    }
    change("loses its first element", 0, 1, false);
    if (length % 2 == 0) change("loses its second half", length / 2, length, false);
    // As when a sum starts from it, and its loop does too.
    if (neutral == 0) change("has its first element counted twice", 0, 1, true);
  }

  // Broadcasting by the index modulo the size, which is right only for trailing axes.
  void AddRepeated() {
    const Shape& full = question_.graph.outputs.front().shape;
    const int64_t size = ElementCount(value_.shape);
    if (value_.quant || size == 1 || size == ElementCount(full) ||
        !BroadcastsTo(value_.shape, full))
      return;
    Add("is repeated end to end, in place of being broadcast", [=, input = input_](Reading& r) {
      r.inputs[input] =
          Reshaped(Viewed(r.inputs[input], {{ElementCount(full) / size, size}, {0, 1}}), full);
      r.graph.inputs[input].shape = full;
    });
  }

  void Add(const std::string& how, std::function<void(Reading&)> change) {
    all_.push_back({{"input:" + value_.name, value_.name + " " + how}, std::move(change)});
  }
  void AddRewritten(const std::string& how, const std::function<double(int64_t, double)>& change) {
    Add(how, [=, input = input_](Reading& r) { r.Rewrite(input, change); });
  }
  void AddMoved(const std::string& how, const std::function<Estimate(const Estimate&)>& move) {
    Add(how, [=, input = input_](Reading& r) { r.inputs[input] = move(r.inputs[input]); });
  }

  const Question& question_;
  const Value& value_;
  size_t input_;
  Hypotheses& all_;
};

// An input of the graph, as the first node that reads it sees it.
struct Use {
  const Value& value;
  const Node& node;
  const reference::Port& port;
  bool first;
};

Hypotheses OfEach(const Question& question, const std::function<void(Lister&, const Use&)>& add) {
  constexpr size_t kMostInputs = 16;
  const Graph& graph = question.graph;
  Hypotheses all;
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
    add(lister, {value, *node, port, position == 0});
  }
  return all;
}

}  // namespace

Hypotheses OfInputs(const Question& question) {
  return OfEach(question, [](Lister& lister, const Use& use) {
    lister.AddIgnored(use.port, use.first);
    lister.AddSwapped();
    if (use.port.parameter) return;
    lister.AddSignedness();
    if (use.port.name == "indices") lister.AddIndices();
  });
}

Hypotheses OfBlanks(const Question& question) {
  return OfEach(question, [](Lister& lister, const Use& use) {
    if (!use.port.parameter) lister.AddBlank();
  });
}

Hypotheses OfLayouts(const Question& question) {
  return OfEach(question, [](Lister& lister, const Use& use) {
    if (!use.port.parameter) lister.AddLayouts();
  });
}

Hypotheses OfParts(const Question& question) {
  return OfEach(question, [](Lister& lister, const Use& use) {
    if (use.port.parameter) return;
    const auto is = [&](const char* word) {
      return IsFloat(use.value.dtype) && use.node.op.find(word) != std::string::npos;
    };
    lister.AddCutShort(is("Max") ? -kInf : (is("Min") ? kInf : (is("Prod") ? 1 : 0)));
  });
}

}  // namespace oprig
