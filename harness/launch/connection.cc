#include "harness/launch/connection.h"

#include <poll.h>

#include <array>
#include <thread>

#include "harness/launch/bridge_command.h"

namespace oprig {
namespace {

using std::chrono_literals::operator""ms;

constexpr size_t kLogSize = 8192;
// The supervisor reports a time-out. Only if it stays silent for this much longer is the link dead.
constexpr double kGraceSeconds = 10;
// The supervisor's clock does not run during a transfer, which is given time at this slow rate.
constexpr double kSlowestBytesPerSecond = 1e6;
// The supervisor gives its worker one second of these.
constexpr double kCloseSeconds = 2;

}  // namespace

sdk::Hello HelloFor(const Device& device) {
  sdk::Hello hello{device.options, device.env, device.timeouts.start};
  hello.compile_only = device.compile_only;
  // Unless the device says otherwise. An unwritten output passes by luck on a zeroed heap, and
  // spinning thread pools starve the other workers.
  hello.env.insert({{"MALLOC_PERTURB_", "165"},
                    {"OMP_NUM_THREADS", "1"},
                    {"OMP_WAIT_POLICY", "passive"},
                    {"OPENBLAS_NUM_THREADS", "1"}});
  return hello;
}

Connection::Connection(const Device& device, const Interrupt* interrupt)
    : interrupt_(interrupt),
      process_(StartCommand(device)),
      reader_([this](std::span<std::byte> out) { return Read(out); }) {}

Connection::~Connection() { Close(); }

sdk::Reply Connection::Ask(const sdk::Message& request, double timeout, uint64_t max_payload) {
  size_t sent = 0;
  for (const auto& part : request.payload) sent += part.size();
  SetDeadline(timeout + kGraceSeconds + static_cast<double>(sent) / kSlowestBytesPerSecond);
  sdk::FrameWriter writer(request.header, request.payload);
  // Anything that arrives before the request is out is the supervisor's last word.
  while (!writer.WriteTo(process_->input.get()) && !Wait(true)) {
  }
  try {
    if (const auto header = reader_.ReadHeader([&](char noise) { Log({&noise, 1}); })) {
      SetDeadline(kGraceSeconds +
                  static_cast<double>(std::min(reader_.payload_left(), max_payload)) /
                      kSlowestBytesPerSecond);
      return sdk::DecodeReply(*header, reader_, max_payload);
    }
  } catch (const sdk::StreamEnded&) {
    throw ConnectionLost(Cat("the connection ended inside a message (", Close(), ")"));
  }
  throw ConnectionLost(Cat("the connection ended (", Close(), ")"));
}

std::string Connection::Close() {
  if (process_->input.get() < 0) return "";
  process_->input.Close();
  interrupt_ = nullptr;
  SetDeadline(kCloseSeconds);
  std::string how;
  try {
    std::array<std::byte, 4096> discarded;
    while (Read(discarded) > 0) {
    }
    // A command closes its streams an instant before it has an exit code.
    for (std::chrono::microseconds pause(10); !process_->Ended(); pause *= pause < 1ms ? 2 : 1) {
      std::this_thread::sleep_for(pause);
      Wait(false);
    }
  } catch (const ConnectionLost&) {
    how = "it had to be killed: ";
  }
  ReadLog();
  return how + process_->Kill();
}

std::string Connection::TakeLog() {
  if (log_.size() > kLogSize) log_.replace(0, log_.size() - kLogSize, "...");
  return std::exchange(log_, {});
}

void Connection::SetDeadline(double seconds) {
  patience_ = seconds;
  deadline_ = std::chrono::steady_clock::now() +
              std::chrono::milliseconds(static_cast<int64_t>(seconds * 1000));
}

bool Connection::Wait(bool writing) {
  while (true) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
    if (left.count() <= 0)
      throw ConnectionLost(Cat("the connection was silent for ", std::round(patience_), " s"));
    std::array<pollfd, 4> fds = {{{process_->output.get(), POLLIN},
                                  {process_->errors.get(), POLLIN},
                                  {interrupt_ != nullptr ? interrupt_->fd() : -1, POLLIN},
                                  {writing ? process_->input.get() : -1, POLLOUT}}};
    poll(fds.data(), fds.size(), static_cast<int>(std::min<int64_t>(left.count(), INT32_MAX)));
    if (fds[2].revents != 0) throw Interrupted();
    if (fds[1].revents != 0) ReadLog();
    if (fds[0].revents != 0 || fds[3].revents != 0) return fds[0].revents != 0;
  }
}

size_t Connection::Read(std::span<std::byte> out) {
  Wait(false);
  return std::max<ssize_t>(read(process_->output.get(), out.data(), out.size()), 0);
}

// One read takes all that a pipe holds.
void Connection::ReadLog() {
  std::array<char, 65536> text;
  const ssize_t count = read(process_->errors.get(), text.data(), text.size());
  if (count > 0) Log({text.data(), static_cast<size_t>(count)});
  if (count == 0) process_->errors.Close();
}

void Connection::Log(std::string_view text) {
  log_ += text;
  if (log_.size() > 4 * kLogSize) log_.erase(0, log_.size() - kLogSize - 1);
}

}  // namespace oprig
