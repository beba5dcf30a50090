#include "reference/einsum/equation.h"

#include <algorithm>
#include <optional>
#include <string>

#include "core/error.h"

namespace oprig::reference {
namespace {

constexpr std::string_view kEllipsis = "...";

bool IsLetter(int64_t code) { return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z'); }

// `hidden` is how many axes an ellipsis stands for.
Ints LabelsOf(std::string_view term, int64_t hidden) {
  const size_t ellipsis = term.find(kEllipsis);
  Ints labels;
  for (size_t at = 0; at < term.size(); at += at == ellipsis ? kEllipsis.size() : 1) {
    if (at == ellipsis) {
      for (int64_t label = 0; label < hidden; ++label) labels.push_back(label);
    } else {
      Require(IsLetter(term[at]), "the term '", term, "' may have only letters and one '...'");
      labels.push_back(term[at]);
    }
  }
  return labels;
}

std::vector<std::string_view> SplitTerms(std::string_view text) {
  std::vector<std::string_view> terms;
  for (size_t first = 0; first <= text.size(); first += terms.back().size() + 1) {
    terms.push_back(text.substr(first, text.find(',', first) - first));
  }
  return terms;
}

int64_t HiddenAxes(std::span<const std::string_view> terms, std::span<const Shape> shapes) {
  std::optional<int64_t> hidden;
  for (size_t i = 0; i < terms.size(); ++i) {
    const int64_t left = std::ssize(shapes[i]) - std::ssize(LabelsOf(terms[i], 0));
    const bool has_ellipsis = terms[i].find(kEllipsis) != std::string_view::npos;
    Require(has_ellipsis ? left >= 0 : left == 0, "the term '", terms[i], "' does not fit shape ",
            ToString(shapes[i]));
    if (!has_ellipsis) continue;
    Require(hidden.value_or(left) == left, "every '...' must stand for as many dimensions");
    hidden = left;
  }
  return hidden.value_or(0);
}

// Only the axes of an ellipsis broadcast.
void RecordLength(int64_t label, int64_t dim, Equation& equation) {
  int64_t& length = equation.lengths.emplace(label, dim).first->second;
  if (IsLetter(label)) {
    Require(length == dim, "the label '", static_cast<char>(label), "' has the lengths ", length,
            " and ", dim);
  }
  length = BroadcastShape({length}, {dim}).front();
}

Ints ImplicitOutput(const Equation& equation) {
  std::map<int64_t, int64_t> uses;
  for (const Ints& term : equation.terms) {
    for (const int64_t label : term) ++uses[label];
  }
  Ints output;
  for (const auto& [label, count] : uses) {
    if (count == 1 || !IsLetter(label)) output.push_back(label);
  }
  return output;
}

}  // namespace

Shape Equation::ShapeOf(const Ints& labels) const {
  Shape shape;
  for (const int64_t label : labels) shape.push_back(lengths.at(label));
  return shape;
}

double Equation::TermCount() const {
  double count = 1;
  for (const auto& [label, length] : lengths) {
    if (std::ranges::count(output, label) > 0) continue;
    if (length == 0) return 0;
    count *= static_cast<double>(length);
  }
  return count;
}

Equation ReadEquation(std::string_view text, std::span<const Shape> shapes) {
  std::string packed(text);
  std::erase(packed, ' ');
  const size_t arrow = packed.find("->");
  const std::vector<std::string_view> terms = SplitTerms(std::string_view(packed).substr(0, arrow));
  Require(terms.size() == shapes.size(), "the equation has ", terms.size(), " terms for ",
          shapes.size(), " inputs");
  const int64_t hidden = HiddenAxes(terms, shapes);
  Equation equation;
  for (size_t i = 0; i < terms.size(); ++i) {
    const Ints& labels = equation.terms.emplace_back(LabelsOf(terms[i], hidden));
    for (size_t axis = 0; axis < labels.size(); ++axis) {
      RecordLength(labels[axis], shapes[i][axis], equation);
    }
  }
  equation.output = arrow == std::string::npos ? ImplicitOutput(equation)
                                               : LabelsOf(packed.substr(arrow + 2), hidden);
  for (const int64_t label : equation.output) {
    const char letter = static_cast<char>(label);
    Require(equation.lengths.contains(label), "the output's label '", letter, "' is in no input");
    Require(std::ranges::count(equation.output, label) == 1, "the output has '", letter, "' twice");
  }
  ElementCount(equation.ShapeOf(equation.output));
  return equation;
}

}  // namespace oprig::reference
