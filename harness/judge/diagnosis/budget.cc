#include "harness/judge/diagnosis/budget.h"

#include <cmath>

namespace oprig {
namespace {

// Work is in elements of a plain op, which take about 10 ns to copy, compute and compare. That
// gives each of a case's three probes a quarter of a second.
constexpr double kWhole = 25e6;
// What else there is to do, in the same unit: an element that is copied into a window and
// reduced, one that is interpolated or added up from overlapping windows, a multiplication in a
// matrix product, and a step of a recurrence for each weight.
constexpr double kGathered = 1.0 / 2;
constexpr double kBlended = 3;
constexpr double kProduct = 1.0 / 64;
constexpr double kRecurrent = 1.0 / 8;

double Size(const Shape& shape) { return static_cast<double>(ElementCount(shape)); }

double Elements(const std::vector<Value>& values) {
  double sum = 0;
  for (const Value& value : values) sum += Size(value.shape);
  return sum;
}

// Beyond reading its inputs and writing its outputs.
double InnerWork(const Graph& graph, const Node& node) {
  const auto output = std::ranges::find_if(node.outputs, [](auto& name) { return !name.empty(); });
  if (!node.HasInput(0) || output == node.outputs.end()) return 0;
  const auto input = [&](size_t i) -> const Shape& { return graph.Find(node.inputs[i]).shape; };
  const auto is = [&](const char* word) { return node.op.find(word) != std::string::npos; };
  const size_t weights = node.op.starts_with("QLinear") ? 3 : 1;
  const Shape& x = input(0);
  const Shape& y = graph.Find(*output).shape;
  if (Size(x) == 0 || Size(y) == 0) return 0;
  if (is("Conv")) {
    // A window for each position of the smaller side, over all the channels of the other.
    const Shape& w = input(weights);
    const Shape& narrow = is("Transpose") ? x : y;
    const Shape& wide = is("Transpose") ? y : x;
    const double positions = Size(narrow) / static_cast<double>(narrow[1]);
    const auto window = static_cast<double>(wide[1] * ElementCount(w, 2, std::ssize(w)));
    return positions * (window * kGathered + Size(w) * kProduct) +
           (is("Transpose") ? Size(y) * kBlended : 0);
  }
  // (m k) (k n) (m n) is the square of m k n.
  if (is("MatMul") || is("Gemm") || (is("Einsum") && node.HasInput(1)))
    return std::sqrt(Size(x) * Size(input(weights)) * Size(y)) * kProduct;
  if (is("Attention")) {
    const Shape& keys = input(1);
    const double products = Size(x) * static_cast<double>(keys[keys.size() - 2]);
    // The scores go through a softmax, and a head seldom has fewer than 32 channels.
    return products * (2 * kProduct + 4.0 / 32);
  }
  if (is("LSTM") || is("GRU") || is("RNN"))
    return static_cast<double>(x[0] * x[1]) * (Size(input(1)) + Size(input(2))) * kRecurrent;
  if (node.resolved.contains("kernel_shape"))
    return Size(y) * Size(node.Resolved<Ints>("kernel_shape")) * kGathered;
  if (is("Resize") || is("GridSample") || is("RoiAlign")) return Size(y) * kBlended;
  if (is("LRN")) return Size(y) * static_cast<double>(node.Resolved<int64_t>("size")) * kGathered;
  return 0;
}

double Work(const Graph& graph) {
  double work = Elements(graph.inputs) + Elements(graph.intermediates) + Elements(graph.outputs);
  for (const Node& node : graph.nodes) work += InnerWork(graph, node);
  return work;
}

}  // namespace

bool Budget::Covers(const Graph& graph, double share) const {
  return spent_ + Work(graph) <= share * kWhole;
}

void Budget::Charge(const Graph& graph) { spent_ += Work(graph); }

void Budget::ChargeInputs(const Graph& graph) { spent_ += Elements(graph.inputs) / 2; }

}  // namespace oprig
