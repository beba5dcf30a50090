// The framing of messages between launcher and bridge; docs/protocol.md specifies it.
#pragma once

#include <sys/uio.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace oprig::sdk {

inline constexpr int kProtocolVersion = 1;

// The other side sent something that is not the protocol.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The stream ended inside a frame.
class StreamEnded : public std::runtime_error {
 public:
  StreamEnded() : std::runtime_error("the stream ended inside a message") {}
};

using Payload = std::vector<std::span<const std::byte>>;

// One frame on its way out. The payload is not copied, and must outlive it.
class FrameWriter {
 public:
  FrameWriter(const std::string& header, const Payload& payload);
  FrameWriter(const FrameWriter&) = delete;
  FrameWriter& operator=(const FrameWriter&) = delete;

  // Writes as much as `fd` takes; true once all is written. A pipe is lent the pages of large parts
  // in place of a copy, so those must stay as they are until the other side has answered.
  bool WriteTo(int fd);
  // Or all of it at once.
  void AppendTo(std::string& bytes) const;

 private:
  std::string head_;
  std::vector<iovec> pieces_;
  size_t next_ = 0;
};

class FrameReader {
 public:
  // Fills some of the span and returns how much; 0 at the end of the stream.
  using Source = std::function<size_t(std::span<std::byte>)>;

  explicit FrameReader(Source source);
  // Blocks on `fd`.
  explicit FrameReader(int fd);

  // The next frame's header, or nothing at the end of the stream. Bytes before the frame, such as
  // a login banner, are passed to `on_noise`.
  std::optional<std::string> ReadHeader(const std::function<void(char)>& on_noise = nullptr);
  uint64_t payload_left() const { return payload_left_; }
  void ReadPayload(std::span<std::byte> out);
  // Checks that the payload is used up and that the frame is whole.
  void EndFrame();

 private:
  bool Refill();
  void Read(std::span<std::byte> out);

  Source source_;
  std::vector<std::byte> buffer_;
  std::span<std::byte> unread_;
  uint64_t payload_left_ = 0;
};

}  // namespace oprig::sdk
