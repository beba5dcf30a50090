#include "harness/hunt/symptom.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "core/poison.h"
#include "reference/registry.h"

namespace oprig::hunt {
namespace {

bool IsTelling(const std::string& word) {
  static const std::set<std::string_view> types = {"float", "double", "half",   "int",      "long",
                                                   "short", "char",   "signed", "unsigned", "bool"};
  const auto digit = [](unsigned char c) { return std::isdigit(c) != 0; };
  return word.size() > 1 && !types.contains(word) && std::ranges::none_of(word, digit);
}

// "Indices-" for an op's second output. The first, and those of a list, need no name.
std::string OutputPrefix(const Graph& graph, const std::string& name) {
  for (const Node& node : graph.nodes) {
    const size_t position = std::ranges::find(node.outputs, name) - node.outputs.begin();
    if (position == 0 || position == node.outputs.size() || !node.domain.empty()) continue;
    const reference::Port& port = reference::FindSignature(node.op, graph.opset).OutputAt(position);
    if (!port.variadic) return Cat(port.name, "-");
  }
  return "";
}

std::pair<std::string_view, bool> Classify(const Element& e, const Tensor& actual, uint8_t poison) {
  const bool real = IsFloat(actual.dtype());
  // What was not written may hold anything.
  if (real && IsPoison(actual, e.index, poison)) return {"wrong-value", false};
  if (std::isnan(e.actual)) return {"gives-nan", false};
  if (std::isnan(e.value)) return {"loses-nan", false};
  if (std::isinf(e.actual)) return {"gives-inf", false};
  if (std::isinf(e.low) && e.low == e.high) return {"loses-inf", false};
  const double distance = std::max(e.low - e.actual, e.actual - e.high);
  return {"wrong-value", distance <= std::max(std::abs(e.value) / 64, real ? 0.0 : 1.0)};
}

}  // namespace

Symptom SymptomOf(Status status, std::string_view reason) {
  constexpr size_t kWords = 6;
  if (status == Status::kTimeout) return {status, "hang"};
  Strings words(1);
  for (const unsigned char c : Cat(reason, " ")) {
    if (std::isalnum(c) != 0 || c == '_') {
      words.back() += static_cast<char>(std::tolower(c));
    } else if (IsTelling(words.back())) {
      words.emplace_back();
    } else {
      words.back().clear();
    }
  }
  words.pop_back();
  // A crash begins with its signal, and a runtime's message ends with its own words.
  if (status == Status::kCrash) words.resize(std::min<size_t>(words.size(), 1));
  if (words.size() > kWords) words.erase(words.begin(), words.end() - kWords);
  words.emplace(words.begin(), Name(status));
  return {status, Join(words, "-").substr(0, 80)};
}

std::vector<Symptom> SymptomsOf(const Question& question, const reference::Evaluation& expected,
                                const Result& result) {
  if (result.outputs.size() != expected.outputs.size()) return {{Status::kMismatch, "wrong-count"}};
  std::vector<Symptom> symptoms;
  for (size_t i = 0; i < expected.outputs.size(); ++i) {
    const Tensor& actual = result.outputs[i];
    const reference::Estimate& y = expected.outputs[i];
    std::set<std::pair<std::string_view, bool>> ways;
    if (actual.dtype() != y.dtype || actual.shape() != y.shape()) {
      ways.emplace(actual.dtype() != y.dtype ? "wrong-type" : "wrong-shape", false);
    } else {
      const bool fixed = question.tolerance && IsFloat(y.dtype);
      ForEachWrong(fixed ? WithTolerance(y, *question.tolerance) : y, actual,
                   [&](const Element& e) { ways.insert(Classify(e, actual, question.poison)); });
    }
    const std::string prefix = OutputPrefix(question.graph, question.graph.outputs[i].name);
    for (const auto& [way, slight] : ways)
      symptoms.push_back({Status::kMismatch, Cat(prefix, way), slight});
  }
  if (!symptoms.empty()) return symptoms;
  // Every element is in range, and a check of all of them or a strict one failed.
  const Strings& causes = result.verdict.causes;
  const bool strict = !causes.empty() && (causes[0] == "range" || causes[0] == "zero_sign");
  return {{Status::kMismatch, strict ? "wrong-" + causes[0] : "imprecise"}};
}

}  // namespace oprig::hunt
