// How one element's range comes about. Each part's share is what the radius loses once that part of
// the arithmetic is taken to be exact.
#include <fmt/format.h>

#include "core/elements.h"
#include "harness/explain/views.h"
#include "harness/report/terminal_text.h"
#include "reference/evaluate.h"

namespace oprig {
namespace {

struct Part {
  const char* name;
  void (*remove)(Numerics&);
};

constexpr std::array<Part, 5> kParts = {{
    {"variants of the formula", [](Numerics& n) { n.strict = true; }},
    {"Winograd's transforms", [](Numerics& n) { n.winograd = 0; }},
    {"the accuracy of functions",
     [](Numerics& n) {
       n.function_ulps = 0x1p-60;
       n.function_error = 0;
     }},
    {"rounding the factors", [](Numerics& n) { n.operands.reset(); }},
    {"rounding in sums", [](Numerics& n) { n.accumulate = kFloat64Format; }},
}};

double At(const Tensor& tensor, int64_t index) {
  double element = 0;
  ReadElements(tensor, index, {&element, 1});
  return element;
}

}  // namespace

std::string ShowDerivation(const Question& question, size_t position, int64_t index) {
  Numerics numerics = question.numerics;
  numerics.traced = true;
  const auto evaluate = [&] {
    Graph graph = question.graph;
    return reference::Evaluate(graph, question.inputs, numerics);
  };
  const reference::Evaluation declared = evaluate();
  const reference::Estimate& stored = declared.outputs[position];
  // A quantised output's range is that of its real value, rounded to steps.
  const auto real = [&](const reference::Evaluation& e) {
    return e.reals[position].value_or(e.outputs[position]);
  };
  const auto radius_of = [&](const reference::Evaluation& e) {
    const reference::Estimate y = real(e);
    return y.radius && y.shape() == stored.shape() ? At(*y.radius, index) : 0;
  };
  double radius = radius_of(declared);
  if (radius == kInf) return "  It is open: " + Join(declared.open_reasons, "; ") + "\n";
  if (stored.exact() && !declared.reals[position] && declared.rules.empty())
    return "  It is exactly " + ElementText(stored.value, index) + ".\n";

  const std::optional<Quantisation>& quant = question.graph.outputs[position].quant;
  std::vector<std::vector<std::string>> rows = {
      {quant ? "  real value" : "  value", fmt::format("{:.17g}", At(real(declared).value, index))},
      {"  radius", fmt::format("{:.3g}", radius)}};
  const double total = radius;
  const auto add = [&](const char* name, double share) {
    if (share > total / 1000)
      rows.push_back(
          {Cat("    ", name), fmt::format("{:.3g} ({:.0f}%)", share, 100 * share / total)});
  };
  for (const Part& part : kParts) {
    part.remove(numerics);
    const double left = std::min(radius_of(evaluate()), radius);
    add(part.name, radius - left);
    radius = left;
  }
  add("the other roundings", radius);
  if (quant && quant->scale.size() == 1 && quant->zero_point.size() == 1) {
    const auto zero = static_cast<double>(quant->zero_point[0]);
    rows.push_back(
        {"  in steps", fmt::format("{:.9g}, at a scale of {} and a zero point of {}",
                                   At(real(declared).value, index) / quant->scale[0] + zero,
                                   quant->scale[0], zero)});
  }
  std::array<double, 3> ends{};
  ReadRanges(stored, index, {{&ends[0], 1}, {&ends[1], 1}, {&ends[2], 1}});
  rows.push_back({Cat("  rounded to ", stored.dtype),
                  fmt::format("from {} to {}", NumberText(ends[1], stored.dtype),
                              NumberText(ends[2], stored.dtype))});
  std::string text = Table(rows);
  const reference::Arithmetic arithmetic(question.numerics, stored.dtype == DType::kFloat64);
  text += fmt::format(
      "  Each rounding is off by u = {:.3g} at most ({}), and in sums by {:.3g} ({}).\n",
      arithmetic.Unit(arithmetic.compute), arithmetic.compute.name,
      arithmetic.Unit(arithmetic.accumulate), arithmetic.accumulate.name);
  for (const std::string& rule : declared.rules) text += "  - " + rule + "\n";
  return text;
}

}  // namespace oprig
