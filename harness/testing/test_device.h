// Running ops and cases from a test program. gtest.h has the GoogleTest side.
#pragma once

#include <memory>

#include "harness/cases/catalog.h"
#include "harness/judge/judge.h"
#include "harness/launch/launcher.h"

namespace oprig {

class Bench;

// A device whose worker lives as long as this does. Any thread may use it.
class TestDevice {
 public:
  // `name` is a bridge, or a device of `device_file`. Throws InvalidInput.
  explicit TestDevice(const std::string& name, const std::string& device_file = "");
  ~TestDevice();

  Bench& bench() { return *bench_; }

 private:
  Interrupt interrupt_;
  std::unique_ptr<Bench> bench_;
};

// What the device gave, and what the judge says of it.
struct Judged {
  Verdict verdict;
  std::vector<Tensor> outputs;
  // As `oprig run` would print it.
  std::string text;
};

// One op on these inputs, with the attributes as ONNX has them. Throws InvalidInput if they break
// a rule of the op.
Judged LaunchOp(TestDevice& device, const std::string& op, const std::vector<Tensor>& inputs,
                const Attributes& attrs = {}, int outputs = 1);

// Any graph. Its outputs need only their names, and `inputs` are those that are not constants.
Judged LaunchOp(TestDevice& device, Graph graph, const std::vector<Tensor>& inputs);

// The cases of a file, a folder or a shipped suite. Throws InvalidInput.
std::vector<CaseEntry> CasesOf(const std::string& path, const Selection& selection = {});

// On all probes, with seed 0. It has no outputs unless it is a mismatch.
Judged LaunchCase(TestDevice& device, const CaseEntry& entry);

}  // namespace oprig
