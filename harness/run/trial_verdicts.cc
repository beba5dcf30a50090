#include "harness/run/trial_verdicts.h"

#include <xxhash.h>

namespace oprig {
namespace {

TrialVerdict Named(PreparedCase& prepared, size_t i, Verdict verdict) {
  const TrialPlan& plan = prepared.Plans()[i];
  const std::string sizes = prepared.Sizes(i);
  if (!sizes.empty() && verdict.status >= Status::kUnsupported &&
      (plan.step > 0 || verdict.status > Status::kUnavailable)) {
    verdict.diagnosis.insert(verdict.diagnosis.begin(), Cat("at ", sizes, ", run ", plan.step + 1,
                                                            " of ", plan.steps, " on one build"));
  }
  return {
      std::string(plan.name()), plan.probe == Probe::kSpecial, std::move(verdict), i, {}, sizes};
}

void AddToHash(const Tensor& output, std::optional<uint64_t>& hash) {
  hash = XXH3_64bits_withSeed(output.data(), output.bytes().size(), hash.value_or(0));
}

}  // namespace

Verdict Open(const reference::Unsettled& doubt) {
  return {Status::kInconclusive, {}, {Cat("the case is open: ", doubt.what())}};
}

void AddTrial(PreparedCase& prepared, size_t i, Verdict verdict, std::vector<Tensor> outputs,
              Result& result) {
  const TrialPlan& plan = prepared.Plans()[i];
  if (plan.part == 0) result.probe_hashes.emplace_back();
  std::optional<uint64_t>& hash = result.probe_hashes.back();
  for (const Tensor& output : outputs) AddToHash(output, hash);
  if (hash && !outputs.empty())
    result.hash = XXH3_64bits_withSeed(&*hash, sizeof(*hash), result.hash.value_or(0));
  TrialVerdict trial = Named(prepared, i, std::move(verdict));
  if (trial.verdict.status == Status::kMismatch) trial.outputs = std::move(outputs);
  if (plan.part == 0) return result.probes.push_back(std::move(trial));
  TrialVerdict& whole = result.probes.back();
  if (trial.verdict.status == Status::kMismatch && whole.verdict.status < Status::kMismatch) {
    whole.trial = trial.trial;
    whole.outputs = std::move(trial.outputs);
  }
  Verdict& all = whole.verdict;
  CombineParts(all, std::move(trial.verdict));
  if (plan.part + 1 == plan.parts && all.figures && all.figures->wrong > 0) {
    all.diagnosis.insert(all.diagnosis.begin(),
                         Cat(all.figures->wrong, " of ", all.figures->elements,
                             " elements wrong; in the first part that has any:"));
  }
}

}  // namespace oprig
