// Large tensors take other ways than small ones: lent to a pipe, mapped, and hashed in pieces.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/socket.h>

#include <array>
#include <cstring>
#include <numeric>
#include <thread>

#include "bridges/sdk/frame.h"
#include "bridges/sdk/guarded_heap.h"
#include "core/file_descriptor.h"

namespace oprig::sdk {
namespace {

using testing::HasSubstr;

Tensor InputOf(GuardedHeap& heap, int64_t size) {
  return heap.NewInput(DType::kUInt8, {size}, "input x", [](std::span<std::byte> piece) {
    std::memset(piece.data(), 7, piece.size());
  });
}

TEST(LargeTensors, AChangeOfOneBitIsSeenAnywhere) {
  GuardedHeap heap;
  for (const int64_t size : {3, 64, 100, 300'001, 5'000'003, 40'000'000}) {
    Tensor input = InputOf(heap, size);
    for (const int64_t at : {int64_t{0}, size / 2, size - 1}) {
      EXPECT_EQ(heap.TakeDamage(), "");
      input.mutable_data<uint8_t>()[at] ^= 0x80;
      EXPECT_EQ(heap.TakeDamage(), "changed input x") << at << " of " << size;
      input.mutable_data<uint8_t>()[at] ^= 0x80;
    }
  }
}

TEST(LargeTensors, AnInputThatIsNegatedOrReorderedIsSeen) {
  GuardedHeap heap;
  Tensor input = heap.NewTensor(DType::kFloat64, {1024}, "input x");
  const std::span values(input.mutable_data<double>(), 1024);
  std::iota(values.begin(), values.end(), 1.0);
  heap.Seal(input);
  for (const auto change : {+[](std::span<double> all) { std::swap(all[0], all[8]); },
                            +[](std::span<double> all) { std::swap(all[0], all[1]); },
                            +[](std::span<double> all) {
                              for (double& x : all) x = -x;
                            }}) {
    change(values);
    EXPECT_EQ(heap.TakeDamage(), "changed input x");
    change(values);
    EXPECT_EQ(heap.TakeDamage(), "");
  }
}

TEST(LargeTensors, OutputsArePoisonedAndGuarded) {
  GuardedHeap heap;
  Tensor output = heap.NewTensor(DType::kFloat32, {1 << 20}, "output y");
  EXPECT_TRUE(IsPoison(output, 0, kDefaultPoison));
  EXPECT_TRUE(IsPoison(output, output.size() - 1, kDefaultPoison));
  float& beyond = output.mutable_data<float>()[output.size()];
  const float guard = std::exchange(beyond, 0);
  EXPECT_THAT(heap.TakeDamage(), HasSubstr("4 bytes past the end of output y"));
  beyond = guard;
}

TEST(LargeTensors, CrossPipesAndSockets) {
  std::vector<uint32_t> sent(1 << 20);
  std::iota(sent.begin(), sent.end(), 0);
  Payload parts;
  std::span<const std::byte> rest = std::as_bytes(std::span(sent));
  for (const size_t size : {5, 70'001, 0, 3, 2'000'000, 65'536}) {
    parts.push_back(rest.first(size));
    rest = rest.subspan(size);
  }
  parts.push_back(rest);
  for (const bool by_pipe : {true, false}) {
    std::array<int, 2> ends{};
    ASSERT_EQ(by_pipe ? pipe(ends.data()) : socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    const FileDescriptor in(ends[0]);
    const FileDescriptor out(ends[1]);
    const std::jthread writer([&] { EXPECT_TRUE(FrameWriter("{}", parts).WriteTo(out.get())); });
    FrameReader reader(in.get());
    EXPECT_EQ(reader.ReadHeader(), "{}");
    std::vector<uint32_t> got(sent.size());
    reader.ReadPayload(std::as_writable_bytes(std::span(got)));
    reader.EndFrame();
    EXPECT_TRUE(got == sent);
  }
}

TEST(LargeTensors, ALongHeaderOutlivesItsWriter) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const FileDescriptor in(ends[0]);
  const std::string header(100'000, 'h');
  {
    const FileDescriptor out(ends[1]);
    ASSERT_GT(fcntl(out.get(), F_SETPIPE_SZ, 1 << 20), 0);
    ASSERT_TRUE(FrameWriter(header, {}).WriteTo(out.get()));
  }
  const std::vector<std::string> in_its_place(4, std::string(header.size(), 'x'));
  EXPECT_TRUE(FrameReader(in.get()).ReadHeader() == header);
}

}  // namespace
}  // namespace oprig::sdk
