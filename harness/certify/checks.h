// The checks of a bridge, and what they work with.
#pragma once

#include "harness/certify/survey.h"
#include "harness/launch/time_limit.h"

namespace oprig {

struct Subject {
  const Device& device;
  const DeviceFacts& facts;
  const Interrupt& interrupt;
  const DataOptions& data;
  const Survey& survey;
  // About how long a check may go on, once it has done the least that it needs.
  double seconds;
};

struct CheckResult {
  // What was done, in a line.
  std::string done;
  // If there are any, the check fails.
  Strings faults;
  Strings notes;
};

// A case, as it is launched on two sets of data if it has them.
struct Specimen {
  const CaseEntry* entry;
  std::string id;
  Graph graph;
  std::vector<Tensor> inputs;
  // For the same build. Empty if the constants or the scales would differ.
  std::vector<Tensor> other_inputs;
};

// Of the cases with this status: one for each op and type, up to `most`.
std::vector<Specimen> Specimens(const Subject& subject, size_t most, Status status = Status::kPass);

CheckResult CheckProtocol(const Subject& subject);
CheckResult CheckRefusals(const Subject& subject);
CheckResult CheckRepeatability(const Subject& subject);
CheckResult CheckState(const Subject& subject);
CheckResult CheckLeaks(const Subject& subject);
CheckResult CheckNumerics(const Subject& subject);

}  // namespace oprig
