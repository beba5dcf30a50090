// What a C++ bridge declares reaches the launcher.
#include <gtest/gtest.h>
#include <unistd.h>

#include "bridges/sdk/messages.h"
#include "core/file_descriptor.h"

namespace oprig::sdk {
namespace {

Numerics Received(const Numerics& declared) {
  std::array<int, 2> ends{};
  CheckSystem(pipe(ends.data()), "pipe");
  const FileDescriptor in(ends[0]);
  const FileDescriptor out(ends[1]);
  const Message message = EncodeReply({.type = Reply::Type::kBuilt, .numerics = declared});
  EXPECT_TRUE(FrameWriter(message.header, message.payload).WriteTo(out.get()));
  FrameReader frame(in.get());
  return DecodeReply(frame.ReadHeader().value(), frame, 0).numerics;
}

TEST(DeclaredNumerics, EachCrossesTheWire) {
  const std::vector<Numerics> declarations = {
      {},
      {.compute = kFloat16Format},
      {.operands = kTf32Format},
      {.accumulate = kBFloat16Format},
      {.rounding = Rounding::kTruncate},
      {.store = Rounding::kTruncate},
      {.flush_subnormals = true},
      {.nan = false},
      {.inf = false},
      {.function_ulps = 2.5},
      {.function_error = 1e-7},
      {.requantise = Requantise::kTwice},
      {.requantise = Requantise::kTruncate},
      {.requantise_error = 0.1},
      {.winograd = 6},
  };
  for (size_t i = 0; i < declarations.size(); ++i)
    EXPECT_TRUE(Received(declarations[i]) == declarations[i]) << "declaration " << i;
}

TEST(DeclaredNumerics, ATileThatHasNoBoundIsRefused) {
  EXPECT_THROW(Received({.winograd = 8}), ProtocolError);
}

}  // namespace
}  // namespace oprig::sdk
