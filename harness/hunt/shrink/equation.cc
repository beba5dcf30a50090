// Shrinking Einsum, whose operands and axes cannot change without its equation.
#include <algorithm>

#include "core/replace.h"
#include "harness/hunt/shrink/passes.h"

namespace oprig::hunt {
namespace {

// An ellipsis is one '.' here.
struct Equation {
  Strings terms = Strings(1);
  std::optional<std::string> output;

  explicit Equation(const Case& c) {
    std::string text = std::get<std::string>(c.graph.nodes[0].attrs.at("equation"));
    std::erase(text, ' ');
    text = Replaced(text, "...", ".");
    const size_t arrow = text.find("->");
    if (arrow != std::string::npos) output = text.substr(arrow + 2);
    for (const char letter : text.substr(0, arrow)) {
      if (letter == ',') terms.emplace_back();
      if (letter != ',') terms.back() += letter;
    }
  }

  void Store(Case& c) {
    const std::string left = Join(terms, ",");
    if (output) std::erase_if(*output, [&](char l) { return left.find(l) == std::string::npos; });
    c.graph.nodes[0].attrs["equation"] =
        Replaced(left + (output ? "->" + *output : ""), ".", "...");
  }
};

// With the axes that it stands for.
void DropLetter(Case& c, Equation& equation, size_t operand, size_t at) {
  std::string& term = equation.terms[operand];
  const size_t hidden = c.graph.inputs[operand].shape.size() + 1 - term.size();
  const size_t axis = term.find('.') < at ? at + hidden - 1 : at;
  for (size_t left = term[at] == '.' ? hidden : 1; left > 0; --left) DropAxis(c, operand, axis);
  term.erase(at, 1);
}

}  // namespace

void ShortenEquation(Search& search) {
  const Graph& graph = search.best().graph;
  if (graph.nodes.size() != 1 || graph.nodes[0].op != "Einsum" || search.best().custom ||
      !std::ranges::equal(graph.nodes[0].inputs, graph.inputs, {}, {}, &Value::name))
    return;
  const auto offer = [&](const auto& edit) {
    return search.TakesEdit([&](Case& c) {
      Equation equation(c);
      edit(c, equation);
      equation.Store(c);
    });
  };
  const auto terms = [&] { return Equation(search.best()).terms; };
  offer([](Case&, Equation&) {});
  for (auto i = std::ssize(terms()); i-- > 0 && terms().size() > 1;) {
    offer([&](Case& c, Equation& equation) {
      equation.terms.erase(equation.terms.begin() + i);
      c.graph.nodes[0].inputs.erase(c.graph.nodes[0].inputs.begin() + i);
    });
  }
  for (const char letter : Join(terms(), "")) {
    offer([&](Case& c, Equation& equation) {
      for (size_t i = 0; i < equation.terms.size(); ++i) {
        for (size_t at = 0; (at = equation.terms[i].find(letter)) != std::string::npos;)
          DropLetter(c, equation, i, at);
      }
    });
  }
  for (size_t i = 0; i < terms().size(); ++i) {
    for (size_t at = terms()[i].size(); at-- > 0;)
      offer([&](Case& c, Equation& equation) { DropLetter(c, equation, i, at); });
  }
}

}  // namespace oprig::hunt
