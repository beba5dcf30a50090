#include "harness/import/work.h"

namespace oprig {
namespace {

double Size(const Edge* edge) { return edge == nullptr ? 0 : SizeOf(edge->shape); }

double Dim(const Edge* edge, int64_t axis) {
  return static_cast<double>(edge->shape.at(axis < 0 ? axis + edge->shape.size() : axis));
}

// The size of one slice along the axis.
double SizeAcross(const Edge* edge, int64_t axis) {
  return Size(edge) / std::max(Dim(edge, axis), 1.0);
}

// One term for each combination of the labels.
double EinsumTerms(const Step& step) {
  std::string equation = step.Attr("equation", std::string());
  std::erase(equation, ' ');
  std::istringstream operands(equation.substr(0, equation.find('-')));
  std::map<char, double> lengths;
  for (const Edge* input : step.inputs) {
    std::string labels;
    std::getline(operands, labels, ',');
    const size_t dots = labels.find("...");
    double unlabelled = Size(input);
    for (int64_t i = 0; i < std::ssize(labels); ++i) {
      if (labels[i] == '.') continue;
      const double length = Dim(input, static_cast<size_t>(i) < dots ? i : i - std::ssize(labels));
      lengths[labels[i]] = std::max(lengths[labels[i]], length);
      unlabelled /= std::max(length, 1.0);
    }
    lengths['.'] = std::max(lengths['.'], unlabelled);
  }
  double terms = 1;
  for (const auto& [label, length] : lengths) terms *= length;
  return terms;
}

// 0 if the op is no sum of products.
double Terms(const Step& step) {
  const Edge* x = step.Input(0);
  const Edge* w = step.Input(step.Is({"QLinearConv"}) ? 3 : 1);
  const double results = Size(step.outputs[0]);
  if (step.Is({"Conv", "ConvInteger", "DeformConv", "QLinearConv"}))
    return results * SizeAcross(w, 0);
  if (step.Is({"ConvTranspose"})) return Size(x) * SizeAcross(w, 0);
  if (step.Is({"MatMul", "MatMulInteger", "QLinearMatMul"})) return results * Dim(x, -1);
  if (step.Is({"Gemm"})) return results * Dim(x, step.Attr<int64_t>("transA", 0) != 0 ? 0 : 1);
  if (step.Is({"GRU", "LSTM", "RNN"})) return SizeAcross(x, -1) * (Size(w) + Size(step.Input(2)));
  if (step.Is({"Attention"}))
    return (Size(x) + results) * (Dim(w, -2) + (step.Input(4) ? Dim(step.Input(4), -2) : 0));
  return step.Is({"Einsum"}) && step.inputs.size() > 1 ? EinsumTerms(step) : 0;
}

}  // namespace

double OperationsOf(const Step& step) {
  if (step.Is({"Dropout", "Flatten", "Identity", "Reshape", "Squeeze", "Unsqueeze"})) return 0;
  if (const double terms = Terms(step); terms > 0) return 2 * terms;
  if (step.Is({"AveragePool", "LpPool", "MaxPool"}))
    return Size(step.outputs[0]) * SizeOf(step.Attr("kernel_shape", Ints()));
  double largest = 0;
  for (const auto* edges : {&step.inputs, &step.outputs}) {
    for (const Edge* edge : *edges) {
      if (edge != nullptr && !edge->constant) largest = std::max(largest, Size(edge));
    }
  }
  return largest;
}

}  // namespace oprig
