#include "bridges/sdk/frame.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>

#include "core/file_descriptor.h"
#include "core/text.h"

namespace oprig::sdk {
namespace {

// The first byte is in no UTF-8 text and nowhere else in the mark, so a search never backs up.
constexpr std::string_view kStartMark = "\xFFOPRIG\r\n";
// Tells a whole frame from one that was cut off and then run into by the supervisor's report.
constexpr std::string_view kEndMark =
    "\xFE"
    "END";
constexpr uint64_t kMaxHeaderSize = 16 << 20;
constexpr size_t kBufferSize = 64 << 10;
// Below this, one call for the whole frame saves more than the copy costs.
constexpr size_t kLeastLent = 64 << 10;

iovec Piece(const void* data, size_t size) { return {const_cast<void*>(data), size}; }

bool WorthLending(const iovec& piece) { return piece.iov_len >= kLeastLent; }

// As writev, of the first piece if it is lent, or else of those before the next that is large.
ssize_t WriteSome(int fd, std::span<const iovec> pieces, bool may_lend) {
  if (may_lend && WorthLending(pieces.front())) {
    const int flags = (fcntl(fd, F_GETFL) & O_NONBLOCK) != 0 ? SPLICE_F_NONBLOCK : 0;
    const ssize_t lent = vmsplice(fd, pieces.data(), 1, flags);
    // Otherwise it may be no pipe, as under adb.
    if (lent >= 0 || errno == EAGAIN) return lent;
  }
  const auto count = std::find_if(pieces.begin() + 1, pieces.end(), WorthLending) - pieces.begin();
  return writev(fd, pieces.data(), static_cast<int>(std::min<int64_t>(count, IOV_MAX)));
}

}  // namespace

FrameWriter::FrameWriter(const std::string& header, const Payload& payload) {
  std::array<uint64_t, 2> sizes = {header.size(), 0};
  for (const auto& part : payload) sizes[1] += part.size();
  head_.reserve(kStartMark.size() + sizeof(sizes) + header.size());
  head_.append(kStartMark).append(reinterpret_cast<const char*>(&sizes), sizeof(sizes));
  head_.append(header);
  pieces_.push_back(Piece(head_.data(), head_.size()));
  for (const auto& part : payload) pieces_.push_back(Piece(part.data(), part.size()));
  pieces_.push_back(Piece(kEndMark.data(), kEndMark.size()));
}

bool FrameWriter::WriteTo(int fd) {
  while (next_ < pieces_.size()) {
    // The head is never lent, since it is freed with this object, maybe before it is read.
    const ssize_t result = WriteSome(fd, std::span(pieces_).subspan(next_), next_ > 0);
    if (result < 0 && errno == EINTR) continue;
    if (result < 0 && errno == EAGAIN) return false;
    size_t written = CheckSystem(result, "write");
    for (; next_ < pieces_.size() && written >= pieces_[next_].iov_len; ++next_) {
      written -= pieces_[next_].iov_len;
    }
    if (written > 0) {
      iovec& piece = pieces_[next_];
      piece = Piece(static_cast<char*>(piece.iov_base) + written, piece.iov_len - written);
    }
  }
  return true;
}

void FrameWriter::AppendTo(std::string& bytes) const {
  for (const iovec& piece : pieces_) {
    if (piece.iov_len > 0) bytes.append(static_cast<const char*>(piece.iov_base), piece.iov_len);
  }
}

FrameReader::FrameReader(Source source) : source_(std::move(source)), buffer_(kBufferSize) {}

FrameReader::FrameReader(int fd)
    : FrameReader([fd](std::span<std::byte> out) -> size_t {
        return CheckSystem(TEMP_FAILURE_RETRY(read(fd, out.data(), out.size())), "read");
      }) {}

std::optional<std::string> FrameReader::ReadHeader(const std::function<void(char)>& on_noise) {
  for (size_t matched = 0; matched < kStartMark.size();) {
    if (unread_.empty() && !Refill()) return std::nullopt;
    const auto next = static_cast<char>(unread_.front());
    unread_ = unread_.subspan(1);
    if (next != kStartMark[matched]) matched = 0;
    if (next == kStartMark[matched]) {
      ++matched;
    } else if (on_noise) {
      on_noise(next);
    }
  }
  std::array<uint64_t, 2> sizes{};
  Read(std::as_writable_bytes(std::span(sizes)));
  if (sizes[0] > kMaxHeaderSize) throw ProtocolError(Cat("a header of ", sizes[0], " bytes"));
  std::string header(sizes[0], '\0');
  Read(std::as_writable_bytes(std::span(header)));
  payload_left_ = sizes[1];
  return header;
}

void FrameReader::ReadPayload(std::span<std::byte> out) {
  if (out.size() > payload_left_) throw ProtocolError("a payload shorter than its header says");
  payload_left_ -= out.size();
  Read(out);
}

void FrameReader::EndFrame() {
  if (payload_left_ > 0) throw ProtocolError("a payload longer than its header says");
  std::array<char, kEndMark.size()> mark{};
  Read(std::as_writable_bytes(std::span(mark)));
  if (!std::ranges::equal(mark, kEndMark)) throw ProtocolError("a message without its end mark");
}

bool FrameReader::Refill() {
  unread_ = std::span(buffer_).first(source_(buffer_));
  return !unread_.empty();
}

void FrameReader::Read(std::span<std::byte> out) {
  while (!out.empty()) {
    size_t count = 0;
    if (unread_.empty() && out.size() >= buffer_.size()) {
      count = source_(out);
    } else if (!unread_.empty() || Refill()) {
      count = std::min(out.size(), unread_.size());
      std::memcpy(out.data(), unread_.data(), count);
      unread_ = unread_.subspan(count);
    }
    if (count == 0) throw StreamEnded();
    out = out.subspan(count);
  }
}

}  // namespace oprig::sdk
