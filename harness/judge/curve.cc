#include "harness/judge/curve.h"

#include <algorithm>
#include <set>

#include "core/elements.h"
#include "harness/judge/block.h"

namespace oprig {
namespace {

using Names = std::set<std::string_view>;

// The exponent of x^2 counts half octaves of x.
int BinOf(double x) {
  constexpr int kSide = ErrorCurve::kSide;
  const int exponent = static_cast<int>(std::bit_cast<uint64_t>(x * x) >> 52 & 0x7FF) - 1023;
  const int step = std::clamp(exponent + 17, 0, kSide - 1);
  return x < 0 ? kSide - 1 - step : kSide + step;
}

}  // namespace

bool HasCurve(const Graph& graph) {
  static const Names kFunctions = {
      "Acos",      "Acosh", "Asin", "Asinh",      "Atan",    "Atanh",       "Celu",      "Cos",
      "Cosh",      "Elu",   "Erf",  "Exp",        "Gelu",    "HardSigmoid", "HardSwish", "Log",
      "LeakyRelu", "Mish",  "Selu", "Reciprocal", "Sigmoid", "Sin",         "Sinh",      "Sqrt",
      "Softplus",  "Swish", "Tan",  "Tanh",       "Softsign"};
  if (graph.nodes.size() != 1 || graph.inputs.size() != 1) return false;
  const std::optional<Quantisation>& quant = graph.inputs[0].quant;
  return kFunctions.contains(graph.nodes[0].op) && (!quant || quant->scale.size() == 1);
}

void AddToCurve(const Question& question, const reference::Estimate& expected, const Tensor& actual,
                ErrorCurve& curve) {
  const Tensor& input = question.inputs[0].value;
  if (input.size() != actual.size()) return;
  const std::optional<Quantisation>& quant = question.graph.inputs[0].quant;
  const double scale = quant ? quant->scale[0] : 1;
  const double zero = quant ? static_cast<double>(quant->zero_point[0]) : 0;
  const bool rounded = IsFloat(actual.dtype());
  const FloatFormat format = rounded ? FormatOf(actual.dtype()) : kFloat64Format;
  // No Block, since rounding the ends of ranges is most of its cost, and they are not needed.
  alignas(64) Block::Plane x, got, value, radius, ulps;
  for (int64_t first = 0; first < actual.size(); first += Block::kSize) {
    const int64_t size = std::min(Block::kSize, actual.size() - first);
    ReadElements(input, first, std::span(x.data(), size));
    ReadElements(actual, first, std::span(got.data(), size));
    ReadElements(expected.value, first, std::span(value.data(), size));
    if (expected.radius) {
      ReadElements(*expected.radius, first, std::span(radius.data(), size));
    } else {
      std::fill_n(radius.begin(), size, 0);
    }
    for (int64_t i = 0; i < size; ++i) {
      const double error = std::abs(got[i] - value[i]);
      const double in_ulps = error / (rounded ? format.Ulp(value[i]) : 1);
      ulps[i] = (error < kInf) & (radius[i] < kInf) ? std::min(in_ulps, kFloat32Format.max) : 0;
    }
    for (int64_t i = 0; i < size; ++i) {
      float& largest = curve.ulps[BinOf((x[i] - zero) * scale)];
      largest = std::max(largest, static_cast<float>(ulps[i]));
    }
  }
}

int64_t SumLength(const Graph& graph, const reference::Estimate& first_output) {
  static const Names kReductions = {
      "GlobalAveragePool", "GlobalLpPool", "ReduceL1",   "ReduceL2",  "ReduceLogSum",
      "ReduceLogSumExp",   "ReduceMean",   "ReduceProd", "ReduceSum", "ReduceSumSquare"};
  if (graph.nodes.empty() || !graph.nodes[0].domain.empty()) return 0;
  const Node& node = graph.nodes[0];
  const std::string_view op = node.op;
  const auto input = [&](size_t i) -> const Shape& { return graph.Find(node.inputs.at(i)).shape; };
  // What each element of the node's output takes of `total`.
  const auto share = [&](int64_t total) {
    const int64_t results = ElementCount(graph.Find(node.outputs.at(0)).shape);
    return results == 0 ? 0 : total / results;
  };
  if (op == "MatMul" || op == "MatMulInteger" || op == "QLinearMatMul") return input(0).back();
  if (op == "Gemm") return input(0).at(node.Resolved<int64_t>("transA") != 0 ? 0 : 1);
  if (op == "Conv" || op == "ConvInteger" || op == "QLinearConv") {
    const Shape& weights = input(op == "QLinearConv" ? 3 : 1);
    return ElementCount(weights, 1, std::ssize(weights));
  }
  if (kReductions.contains(op)) return share(ElementCount(input(0)));
  return graph.nodes.size() == 1 ? first_output.terms : 0;
}

}  // namespace oprig
