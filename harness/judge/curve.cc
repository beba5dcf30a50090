#include "harness/judge/curve.h"

#include <algorithm>
#include <set>

#include "harness/judge/float_lanes.h"
#include "reference/fast_elements.h"

namespace oprig {
namespace {

using Names = std::set<std::string_view>;

using reference::kLanes;
using reference::Lanes;
using reference::Mask;

// The exponent of x^2 counts half octaves of x. That of a NaN or an Inf is the greatest.
Mask BinsOf(Lanes x) {
  constexpr int64_t kSide = ErrorCurve::kSide;
  constexpr double kLeast = 0x1p-17;
  const Lanes square = Lesser(reference::Splat(kLeast * (int64_t{1} << (kSide - 1))), x * x);
  using Bits [[gnu::vector_size(sizeof(Lanes))]] = uint64_t;
  const auto bits = reinterpret_cast<Bits>(reference::Greater(reference::Splat(kLeast), square));
  const auto step = reinterpret_cast<Mask>((bits - std::bit_cast<uint64_t>(kLeast)) >> 52);
  // kSide - 1 - step below zero.
  return kSide + (step ^ (x < 0));
}

constexpr int64_t kRun = 512;
// Its ulp is 1 everywhere.
constexpr FloatFormat kWholeFormat{"whole", 0.5, 1, 1};

struct Axes {
  // Of the input.
  double scale;
  double zero;
  // Of the output.
  FloatFormat format;
};

using Largest = std::array<double, size_t{2} * ErrorCurve::kSide>;

// `size` is a multiple of kLanes, and at most kRun. Errors that are not finite are left out.
template <typename T>
[[gnu::flatten]] void Raise(const T* x, const T* got, const double* value, int64_t size,
                            const Axes axes, Largest& largest) {
  alignas(64) std::array<double, kRun> ulps;
  alignas(64) std::array<int64_t, kRun> bins;
  const Lanes least = reference::Splat(axes.format.min_normal);
  const Lanes greatest = reference::Splat(axes.format.max);
  // A new largest error is rare, and a store each time would hold up the next load.
  const auto enter = [&](int64_t first) {
    for (int64_t i = first; i < first + kLanes; ++i) {
      if (ulps[i] > largest[bins[i]]) [[unlikely]]
        largest[bins[i]] = ulps[i];
    }
  };
  // The scalar work trails the vector work, so that neither waits for the other.
  constexpr int64_t kLag = 8 * kLanes;
  for (int64_t i = 0; i < size; i += kLanes) {
    const Lanes v = Fetch(value + i);
    const Lanes error = reference::Magnitude(Fetch(got + i) - v);
    const Lanes ulp = Lesser(greatest, PowerOf(v, least)) * (2 * axes.format.unit);
    reference::StoreLanes(error < kInf ? error / ulp : 0, &ulps[i]);
    // Only doubles stand for quantised inputs.
    const Lanes input = Fetch(x + i);
    const Mask bin = BinsOf(std::is_same_v<T, float> ? input : (input - axes.zero) * axes.scale);
    std::memcpy(&bins[i], &bin, sizeof bin);
    if (i >= kLag) enter(i - kLag);
  }
  for (int64_t i = std::max<int64_t>(size - kLag, 0); i < size; i += kLanes) enter(i);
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
  const Axes axes{quant ? quant->scale[0] : 1,
                  quant ? static_cast<double>(quant->zero_point[0]) : 0,
                  IsFloat(actual.dtype()) ? FormatOf(actual.dtype()) : kWholeFormat};
  Largest largest{};
  int64_t first = 0;
  if (!quant && input.dtype() == DType::kFloat32 && actual.dtype() == DType::kFloat32 &&
      expected.value.dtype() == DType::kFloat64 && !expected.radius) {
    for (; first + kRun <= actual.size(); first += kRun) {
      Raise(input.data<float>() + first, actual.data<float>() + first,
            expected.value.data<double>() + first, kRun, axes, largest);
    }
  }
  // Past the end, zeros have no error.
  alignas(64) std::array<double, kRun> x, got, value, radius;
  for (; first < actual.size(); first += kRun) {
    const int64_t size = std::min(kRun, actual.size() - first);
    const auto read = [&](const Tensor& tensor, std::array<double, kRun>& plane) {
      reference::ReadFast(tensor, first, std::span(plane.data(), size));
      std::fill(plane.begin() + size, plane.end(), 0);
    };
    read(input, x);
    read(actual, got);
    read(expected.value, value);
    if (expected.radius) {
      read(*expected.radius, radius);
      for (int64_t i = 0; i < size; ++i) got[i] = radius[i] < kInf ? got[i] : kNaN;
    }
    Raise(x.data(), got.data(), value.data(), CeilDiv(size, kLanes) * kLanes, axes, largest);
  }
  for (size_t bin = 0; bin < largest.size(); ++bin) {
    const auto ulps = static_cast<float>(std::min(largest[bin], kFloat32Format.max));
    curve.ulps[bin] = std::max(curve.ulps[bin], ulps);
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
