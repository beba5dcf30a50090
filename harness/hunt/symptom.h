// The kind of a failure: what has to stay the same while its case is shrunk.
#pragma once

#include "harness/judge/question.h"
#include "harness/report/result.h"

namespace oprig::hunt {

struct Symptom {
  Status status = Status::kMismatch;
  // For ids: "wrong-shape", "Indices-wrong-value", "crash-sigfpe-during-run".
  std::string word;
  // Whether wrong values are near the right ones. Those and gross errors seldom share a cause.
  bool slight = false;

  // A slight error may grow, as it does when the right value shrinks.
  bool Covers(const Symptom& other) const {
    return word == other.word && (slight || !other.slight);
  }
  bool operator==(const Symptom&) const = default;
};

// Of an error, a crash or a hang. It has the message's last words, without numbers and types.
Symptom SymptomOf(Status status, std::string_view reason);

// Of a mismatch: one for each way in which each output is wrong.
std::vector<Symptom> SymptomsOf(const Question& question, const reference::Evaluation& expected,
                                const Result& result);

}  // namespace oprig::hunt
