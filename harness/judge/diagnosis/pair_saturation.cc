// Whether an 8-bit convolution or matrix product adds its products in pairs that saturate at 16
// bits, as x86's vpmaddubsw does. Kernels use that instruction where there is no VNNI.
#include <algorithm>

#include "core/elements.h"
#include "harness/judge/comparison.h"
#include "harness/judge/diagnosis/failure.h"
#include "reference/window.h"

namespace oprig {
namespace {

// Unsigned data times signed weights. The terms of a sum go by tap, and within it by channel.
struct Product {
  int64_t taps = 1;
  int64_t channels = 0;
  std::function<double(int64_t output, int64_t tap, int64_t channel)> data;
  std::function<double(int64_t output, int64_t tap, int64_t channel)> weight;
  // The filter or column of an output.
  std::function<int64_t(int64_t output)> filter;
};

struct Operands {
  std::vector<double> x;
  std::vector<double> w;
  // What padding holds.
  double zero = 0;
};

bool IsSet(const Node& node, std::string_view flag) {
  return node.resolved.contains(flag) && node.Resolved<int64_t>(flag) != 0;
}

Product OfConvolution(const Node& node, const Shape& x, const Shape& w, const Shape& y,
                      const Operands& in) {
  using reference::Spatial;
  const reference::Window window{Spatial(x),
                                 Spatial(w),
                                 Spatial(y),
                                 node.Resolved<Ints>("strides"),
                                 node.Resolved<Ints>("dilations"),
                                 node.Resolved<Ints>("pads")};
  const int64_t positions = ElementCount(window.output);
  const int64_t area = ElementCount(window.input);
  const int64_t taps = ElementCount(window.kernel);
  const int64_t per_group = w[0] / (x[1] / w[1]);
  const auto filter = [=](int64_t i) { return i / positions % w[0]; };
  return {taps, w[1],
          [=, &in, table = window.Taps(0, positions)](int64_t i, int64_t tap, int64_t c) {
            const int64_t at = table[tap * positions + i % positions];
            const int64_t channel = i / positions / w[0] * x[1] + filter(i) / per_group * w[1] + c;
            return at < 0 ? in.zero : in.x[channel * area + at];
          },
          [=, &in](int64_t i, int64_t tap, int64_t c) {
            return in.w[(filter(i) * w[1] + c) * taps + tap];
          },
          filter};
}

Product OfMatrices(int64_t rows, int64_t depth, int64_t cols, const Node& node,
                   const Operands& in) {
  const bool by_columns = IsSet(node, "transA");
  const bool transposed = IsSet(node, "transB");
  return {1, depth,
          [=, &in](int64_t i, int64_t, int64_t k) {
            return in.x[by_columns ? k * rows + i / cols : i / cols * depth + k];
          },
          [=, &in](int64_t i, int64_t, int64_t k) {
            return in.w[transposed ? i % cols * depth + k : k * cols + i % cols];
          },
          [=](int64_t i) { return i % cols; }};
}

// What saturation adds to an output's sum. Pairs are of channels, or run on across the taps.
double Excess(const Product& product, int64_t output, bool across_taps) {
  const int64_t terms = product.taps * product.channels;
  double excess = 0;
  double pair = 0;
  for (int64_t term = 0; term < terms; ++term) {
    const int64_t tap = term / product.channels;
    const int64_t channel = term % product.channels;
    pair += product.data(output, tap, channel) * product.weight(output, tap, channel);
    const bool closes =
        across_taps ? term % 2 == 1 : channel % 2 == 1 || channel + 1 == product.channels;
    if (!closes) continue;
    excess += std::clamp<double>(pair, INT16_MIN, INT16_MAX) - pair;
    pair = 0;
  }
  return excess;
}

// The data of one of the first node's inputs, which are all the graph's; `absent` if left out.
std::vector<double> DataAt(const Question& question, size_t position, double absent = 0) {
  const Graph& graph = question.graph;
  const Node& node = graph.nodes.front();
  if (!node.HasInput(position)) return {absent};
  const auto found = std::ranges::find(graph.inputs, node.inputs[position], &Value::name);
  return ToDoubles(question.inputs[found - graph.inputs.begin()].value);
}

// In steps of the output, for each step of the sum of a filter's products: one, or one for each.
std::vector<double> Multipliers(const Failure& failure, const Value& x, const Value& w) {
  const Question& question = failure.question;
  std::vector<double> scales = {1};
  double common = 1;
  if (question.graph.nodes.front().op.starts_with("QLinear")) {
    scales = DataAt(question, 4);
    common = DataAt(question, 1).front() / DataAt(question, 6).front();
  } else if (x.quant && w.quant) {
    const std::optional<Quantisation>& y = failure.output().quant;
    scales.assign(w.quant->scale.begin(), w.quant->scale.end());
    common = x.quant->scale.front() / (y ? y->scale.front() : 1.0);
  }
  const Node& node = question.graph.nodes.front();
  if (node.op == "Gemm") common *= node.Resolved<float>("alpha");
  for (double& scale : scales) scale *= common;
  return scales;
}

}  // namespace

// It looks at a sample of the wrong elements, since each costs a whole sum.
Findings FindPairSaturation(const Failure& failure) {
  constexpr int64_t kSamples = 64;
  const Question& question = failure.question;
  const Graph& graph = question.graph;
  const Node& node = graph.nodes.at(0);
  const bool qlinear = node.op == "QLinearConv" || node.op == "QLinearMatMul";
  const bool integer = node.op == "ConvInteger" || node.op == "MatMulInteger";
  if (!qlinear && !integer && node.op != "Conv" && node.op != "MatMul" && node.op != "Gemm")
    return {};
  const bool convolution = node.op.find("Conv") != std::string::npos;
  const size_t weights = qlinear ? 3 : 1;
  const Value& x = graph.Find(node.inputs[0]);
  const Value& w = graph.Find(node.inputs[weights]);
  const Shape& y = failure.actual.shape();
  if (BitSize(x.dtype) != 8 || IsFloat(x.dtype) || w.dtype != DType::kInt8 ||
      (!convolution && w.shape.size() != 2) || graph.Find(node.outputs[0]).shape != y ||
      ElementCount(x.shape) == 0 || ElementCount(w.shape) == 0) {
    return {};
  }
  Operands in{DataAt(question, 0), DataAt(question, weights)};
  if (x.quant) in.zero = static_cast<double>(x.quant->zero_point.front());
  if (qlinear || integer) in.zero = DataAt(question, 2).front();
  // Signed data is moved up to be unsigned.
  const double lift = -static_cast<double>(Lowest(x.dtype));
  for (double& element : in.x) element += lift;
  const std::vector<double> multipliers = Multipliers(failure, x, w);
  // What an activation or the type's range has clamped shows only a part of its error.
  const auto [least, greatest] = std::ranges::minmax(ToDoubles(failure.actual));
  const auto clamped = [&](double v) { return v <= least || v >= greatest; };

  std::vector<Element> samples;
  const int64_t every = CeilDiv(std::max<int64_t>(failure.figures.wrong, 1), kSamples);
  ForEachWrong(failure.expected, failure.actual,
               [&, seen = int64_t{0}](const Element& element) mutable {
                 if (seen++ % every == 0) samples.push_back(element);
               });
  const Product product =
      convolution ? OfConvolution(node, x.shape, w.shape, y, in)
                  : OfMatrices(y.front(), ElementCount(w.shape) / y.back(), y.back(), node, in);
  // Kernels pad with the zero point, or leave the padding out and correct for it afterwards.
  for (const double padding : {in.zero + lift, lift, 0.0}) {
    in.zero = padding;
    for (const bool across_taps : {false, true}) {
      const int64_t explained = std::ranges::count_if(samples, [&](const Element& e) {
        const double excess = Excess(product, e.index, across_taps) *
                              multipliers[product.filter(e.index) % multipliers.size()];
        const double slack = failure.output().quant || qlinear ? 1 : 0;
        const double error = e.actual - e.value;
        if (excess * error <= 0) return false;
        if (clamped(e.actual) || clamped(e.value))
          return std::abs(excess) + slack >= std::abs(error);
        return e.actual - excess >= e.low - slack && e.actual - excess <= e.high + slack;
      });
      if (explained < 2 || 4 * explained < 3 * std::ssize(samples)) continue;
      return {{"pair_saturation",
               "matches if products are added in pairs that saturate at 16 bits, as on x86 without "
               "VNNI"}};
    }
  }
  return {};
}

}  // namespace oprig
