// What a result keeps of its tensors for the dashboard, gathered trial by trial.
#pragma once

#include <map>

#include "harness/judge/curve.h"
#include "harness/judge/judge.h"
#include "harness/judge/picture.h"

namespace oprig {

struct Sketch {
  // By trial. Which of them decides is known only after the last.
  std::map<size_t, Picture> pictures;
  std::map<size_t, int64_t> terms;
  // Over all trials but the special probe, if there was any error.
  std::optional<ErrorCurve> curve;

  // Only a mismatch is pictured, and of a trial in parts, only the first part that is one.
  struct Trial {
    size_t index = 0;
    int64_t part = 0;
    bool special = false;
  };
  void Add(const Trial& trial, const Question& question, const reference::Evaluation& expected,
           std::span<const Tensor> outputs, const Verdict& verdict);
};

}  // namespace oprig
