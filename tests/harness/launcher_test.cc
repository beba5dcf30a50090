// LaunchOp as a library call.
#include "harness/launch/launcher.h"

#include <gtest/gtest.h>

#include "core/elements.h"
#include "reference/evaluate.h"

namespace oprig {
namespace {

Launch Copy(Launcher& launcher, int64_t size) {
  const Tensor x = FromInts(DType::kInt32, {size}, Ints(size, 7));
  Graph graph{.opset = 22,
              .inputs = {{"x", x.dtype(), x.shape()}},
              .nodes = {{.op = "Identity", .inputs = {"x"}, .outputs = {"y"}}},
              .outputs = {{"y"}}};
  reference::Evaluate(graph, std::vector{reference::Exactly(x)}, {});
  return LaunchOp(launcher, graph, {x});
}

TEST(LaunchOp, OutlivesACrashAndCarriesMoreThanAPipeHolds) {
  Launcher launcher(
      {.name = "dut", .command = {"faulty-bridge"}, .options = {{"fault", std::string("crash")}}});
  const Launch crashed = Copy(launcher, 13);
  EXPECT_EQ(crashed.status, Status::kCrash);
  EXPECT_EQ(crashed.reason, "SIGSEGV during run");

  const Launch large = Copy(launcher, 3'000'000);
  ASSERT_EQ(large.status, Status::kPass) << large.reason;
  EXPECT_EQ(ToInts(large.outputs.at(0)), Ints(3'000'000, 7));
}

TEST(LaunchOp, NamesAProgramThatIsMissing) {
  Launcher launcher({.name = "dut", .command = {"no-such-bridge"}});
  const Launch launch = Copy(launcher, 1);
  EXPECT_EQ(launch.status, Status::kUnavailable);
  EXPECT_EQ(launch.reason, "there is no program 'no-such-bridge' that can be run");
}

}  // namespace
}  // namespace oprig
