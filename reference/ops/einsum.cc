// Einsum.
#include <algorithm>

#include "reference/definition/op.h"
#include "reference/einsum/any_order.h"

namespace oprig::reference {
namespace {

Equation EquationOf(const Call& call) {
  std::vector<Shape> shapes;
  for (const Estimate& input : call.Inputs()) shapes.push_back(input.shape());
  return ReadEquation(call.Text("equation"), shapes);
}

// The second operand is drawn as weights. On the exact probe it is thinned out for all the others,
// whose mean magnitude is at most 2, and for a byte, which holds a sixteenth of what float16 does.
Domain EinsumDomain(Call& call, size_t input) {
  const auto terms = static_cast<int64_t>(std::min(EquationOf(call).TermCount(), 0x1p40));
  const int count = static_cast<int>(std::min<size_t>(call.Inputs().size(), 64));
  const Estimate& x = call.Input(input);
  const bool thinned = input == 1 || count == 1;
  Domain domain = input == 1 ? Domain::Weights(terms) : Domain::Data(terms, 0);
  domain.factors = count;
  domain.exact_max = 3;
  if (thinned) domain.exact_partner = std::ldexp(ByteSize(x.dtype) == 1 ? 16 : 1, count - 1);
  return domain;
}

// Letters of `from` in any order, each with the chance `share`.
std::string SomeLetters(Draft& draft, std::string_view from, double share) {
  std::string letters;
  for (const char letter : from) {
    if (draft.Chance(share)) letters.insert(draft.Below(letters.size() + 1), 1, letter);
  }
  return letters;
}

void DrawEinsum(Draft& draft) {
  constexpr std::string_view kLetters = "bijk";
  std::map<char, int64_t> lengths;
  for (const char letter : kLetters) {
    lengths[letter] = letter == 'k' ? draft.Dim() : std::min<int64_t>(draft.Dim(), 5);
  }
  const bool ellipsis = draft.Chance(0.3);
  const Shape hidden(draft.Between(0, 2), draft.Between(2, 3));
  std::string equation;
  for (int left = draft.Pick({1, 2, 2, 2, 3, 4}); left > 0; --left) {
    std::string term = SomeLetters(draft, kLetters, 0.55);
    if (!term.empty() && draft.Chance(0.15)) term += term.front();
    Shape shape;
    for (const char letter : term) shape.push_back(lengths[letter]);
    if (ellipsis && (left == 1 || draft.Chance(0.7))) {
      const int64_t at = draft.Between(0, std::ssize(term));
      const Shape own = PadRank(draft.BroadcastableTo(hidden), hidden.size());
      term.insert(at, "...");
      shape.insert(shape.begin() + at, own.begin(), own.end());
    }
    draft.Input("Inputs", shape);
    equation += term + (left > 1 ? draft.Pick({",", ", "}) : "");
  }
  if (equation.empty() || draft.Chance(0.75)) {
    std::string output = SomeLetters(draft, kLetters, 0.6);
    std::erase_if(output, [&](char letter) { return equation.find(letter) == std::string::npos; });
    if (ellipsis) output.insert(draft.Below(output.size() + 1), "...");
    equation += "->" + output;
  }
  draft.Set("equation", equation);
}

}  // namespace

Ops EinsumOps() {
  return {{.name = "Einsum",
           .versions = {12},
           .types = {{"T", kIeeeFloats | kIntegers}},
           .inputs = {Port("Inputs", "T").Variadic()},
           .outputs = {{"Output", "T"}},
           .attrs = {Attr("equation", AttrType::kString).Required()},
           .draw = DrawEinsum,
           .domain = EinsumDomain,
           .formula = [](Call& call) -> Outputs {
             return {ContractedInAnyOrder(call.arithmetic(), EquationOf(call), call.Inputs())};
           }}};
}

}  // namespace oprig::reference
