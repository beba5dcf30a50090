#include "harness/judge/diagnosis/declaration.h"

#include "harness/judge/comparison.h"
#include "harness/judge/diagnosis/hypothesis.h"

namespace oprig {

std::optional<Declaration> FirstThatFits(const Failure& failure,
                                         const std::vector<Declaration>& declarations) {
  for (const Declaration& d : declarations) {
    const auto y = Reread(failure, [&](Reading& r) { r.numerics.Set(d.key, d.text); });
    const std::optional<Figures> fit = Match(y, failure.actual);
    if (!y || !fit || 2 * (fit->open - failure.figures.open) > fit->elements) continue;
    int64_t opened = 0;
    ForEachWrong(failure.expected, failure.actual,
                 [&](const Element& e) { opened += RadiusAt(*y, e.index) == kInf ? 1 : 0; });
    if (2 * opened <= failure.figures.wrong) return d;
  }
  return std::nullopt;
}

std::string Advice(const std::optional<Declaration>& declaration) {
  if (!declaration) return "";
  return Cat("; declare '", declaration->key, ": ", declaration->text, "' if that is meant");
}

Findings Advised(const Failure& failure, const std::string& what, const Declaration& declaration) {
  if (!FirstThatFits(failure, {declaration})) return {};
  return {{declaration.cause, what + Advice(declaration)}};
}

}  // namespace oprig
