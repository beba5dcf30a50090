// Does what the GoogleTest helpers do, for interfaces.py: helper-timer DEVICE COUNT ELEMENTS calls
// LaunchOp on a Relu, and helper-timer DEVICE CASES runs a file's cases as AddTests would.
#include <iostream>

#include "harness/testing/test_device.h"

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) return 2;
  oprig::TestDevice device(argv[1]);
  int failures = 0;
  const auto note = [&](const oprig::Judged& judged) {
    if (judged.verdict.status != oprig::Status::kPass && failures++ == 0)
      std::cerr << judged.text << '\n';
  };
  if (argc == 3) {
    for (const oprig::CaseEntry& entry : oprig::CasesOf(argv[2], {}))
      note(oprig::LaunchCase(device, entry));
  } else {
    oprig::Tensor x(oprig::DType::kFloat32, {std::stoll(argv[3])});
    for (int64_t i = 0; i < x.size(); ++i) x.mutable_data<float>()[i] = 0.3F * (i % 17 - 8);
    for (int left = std::stoi(argv[2]); left > 0; --left)
      note(oprig::LaunchOp(device, "Relu", {x}));
  }
  return failures > 0 ? 1 : 0;
}
