#include "harness/certify/survey.h"

#include <fmt/format.h>

#include "harness/launch/time_limit.h"
#include "harness/run/spread.h"

namespace oprig {
namespace {

void Describe(const Case& c, Observation& seen) {
  const Graph& graph = c.graph;
  if (graph.IsQuantised()) seen.type = "quant " + seen.type;
  seen.blob = c.blob.has_value();
  if (!c.custom && graph.nodes.size() != 1) return;
  seen.op = c.OpName();
  for (const auto& [name, value] : (c.custom ? *c.custom : graph.nodes.front()).attrs) {
    const auto* word = std::get_if<std::string>(&value);
    seen.attrs.insert(word != nullptr && name != "equation" ? name + "=" + *word : name);
  }
}

// "float32, float16 (3 of 40 wrong)".
std::string Working(const std::map<std::string, Summary>& kinds) {
  Strings parts;
  for (const auto& [name, counts] : kinds) {
    if (counts[Status::kPass] == 0) continue;
    parts.push_back(
        counts.device_faults() == 0
            ? name
            : fmt::format("{} ({} of {} wrong)", name, counts.device_faults(), counts.judged()));
  }
  return Join(parts);
}

void AddNeverRight(const std::map<std::string, Summary>& kinds, Strings& wrong, Strings& refused) {
  for (const auto& [name, counts] : kinds) {
    if (counts[Status::kPass] > 0) continue;
    if (counts.device_faults() > 0) {
      wrong.push_back(name);
    } else if (counts[Status::kUnsupported] == counts.total()) {
      refused.push_back(name);
    }
  }
}

}  // namespace

Survey TakeSurvey(const CaseList& cases, const DataOptions& data, Bench& bench, double budget,
                  const Interrupt& interrupt) {
  const TimeLimit limit(budget);
  Survey survey;
  for (const size_t index : Spread(cases, data.seed)) {
    if (limit.spent() || interrupt.requested() || !bench.pool().record().unavailable.empty()) break;
    PreparedCase prepared(cases[index], data);
    Result result = bench.Run(prepared);
    Require(result.status() != Status::kInvalid, Join(result.verdict.diagnosis, "\n"));
    // The reference lacks it.
    if (!result.dtype) continue;
    Describe(prepared.Loaded(),
             survey.emplace_back(Observation{.entry = prepared.entry(),
                                             .type = std::string(Name(*result.dtype)),
                                             .verdict = std::move(result.verdict),
                                             .numerics = result.numerics}));
  }
  return survey;
}

std::string SupportText(const Survey& survey) {
  struct OpSupport {
    Summary all;
    std::map<std::string, Summary> types;
    std::map<std::string, Summary> attrs;
  };
  std::map<std::string, OpSupport> ops;
  for (const Observation& seen : survey) {
    OpSupport& op = ops[seen.op];
    op.all.Add(seen.verdict.status);
    op.types[seen.type].Add(seen.verdict.status);
  }
  for (const Observation& seen : survey) {
    // In a type that is refused, a refusal says nothing of the attributes.
    OpSupport& op = ops[seen.op];
    if (op.types[seen.type].judged() == 0) continue;
    for (const std::string& attr : seen.attrs) op.attrs[attr].Add(seen.verdict.status);
  }
  std::string text;
  Strings absent;
  int64_t working = 0;
  for (const auto& [name, op] : ops) {
    if (op.all.judged() == 0) {
      if (!name.empty()) absent.push_back(name);
      continue;
    }
    working += !name.empty() && op.all[Status::kPass] > 0 ? 1 : 0;
    Strings wrong;
    Strings refused;
    AddNeverRight(op.types, wrong, refused);
    AddNeverRight(op.attrs, wrong, refused);
    text += (name.empty() ? "(chains)" : name) + "\n";
    for (const auto& [label, list] : {std::pair("types", Working(op.types)),
                                      {"attributes", Working(op.attrs)},
                                      {"never right", Join(wrong)},
                                      {"refused", Join(refused)}}) {
      if (!list.empty()) text += fmt::format("  {:<13}{}\n", label, list);
    }
  }
  if (!absent.empty()) text += "\nRefused, or never judged: " + Join(absent) + "\n";
  return text +
         fmt::format("\n{} of {} ops work in some case.\n", working, ops.size() - ops.count(""));
}

}  // namespace oprig
