// The verdict on a device's outputs for one trial, and on a case's trials together.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/status.h"
#include "harness/judge/comparison.h"
#include "harness/judge/diagnosis.h"
#include "reference/evaluate.h"

namespace oprig {

struct Verdict {
  Status status = Status::kPass;
  // Present if elements were compared.
  std::optional<Figures> figures;
  std::vector<std::string> diagnosis;
};

// kPass, kMismatch or kInconclusive: number, types and shapes first, then every element.
Verdict Judge(const Question& question, const reference::Evaluation& expected,
              std::span<const Tensor> outputs);

// The same for one output of the graph.
Verdict JudgeOutput(const Question& question, const reference::Evaluation& expected,
                    size_t position, const Tensor& actual);

// Adds the verdict on one more output.
void Combine(Verdict& all, Verdict one);

struct TrialVerdict {
  std::string name;
  // Whether this is the special probe, whose passing says nothing of ordinary values.
  bool special = false;
  Verdict verdict;
};

// Once a trial of ordinary values has passed with sharp ranges, the case has been judged: another
// whose ranges were too wide passes too, and one that was all open is skipped. Returns the first
// of the trials with the worst status.
const TrialVerdict& Settle(std::vector<TrialVerdict>& trials);

}  // namespace oprig
