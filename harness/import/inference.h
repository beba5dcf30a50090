// The types and shapes of a step's outputs, with as little computing as it takes.
#pragma once

#include "harness/import/trace.h"

namespace oprig {

class Inference {
 public:
  // The step's inputs have their types and shapes. Completes its outputs, and says whether it is
  // folded. Throws InvalidInput if it breaks a rule of its op, and Unsupported.
  void Complete(Step& step);

 private:
  struct Form {
    DType dtype;
    Shape shape;
  };

  // Runs the reference on zeros, once for each configuration.
  const std::vector<Form>& OnStandIns(const Step& step);

  std::map<std::string, std::vector<Form>> known_;
};

// Whether the input at this position says what to do, as `axes` does.
bool IsParameter(const Step& step, size_t position);

}  // namespace oprig
