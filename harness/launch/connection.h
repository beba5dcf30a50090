// One running bridge, as a channel for requests and replies with deadlines.
#pragma once

#include <chrono>
#include <string>

#include "bridges/sdk/messages.h"
#include "harness/launch/device.h"
#include "harness/launch/interrupt.h"
#include "harness/launch/process.h"

namespace oprig {

// The stream ended or fell silent with no word from the supervisor: the lab's fault, not the op's.
class ConnectionLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("the run was interrupted") {}
};

// The first request to a bridge.
sdk::Hello HelloFor(const Device& device);

class Connection {
 public:
  // Starts the device's command. Throws ConnectionLost. `interrupt` may be null.
  Connection(const Device& device, const Interrupt* interrupt);
  ~Connection();

  // Throws ConnectionLost, Interrupted or sdk::ProtocolError; after those, close it.
  sdk::Reply Ask(const sdk::Message& request, double timeout, uint64_t max_payload = 0);

  // Hangs up, gives the supervisor a moment to end its worker, and then kills what is left.
  // Returns how the command ended.
  std::string Close();

  // The end of what the bridge printed since the last call.
  std::string TakeLog();

 private:
  void SetDeadline(double seconds);
  // Until the bridge's output can be read or, if `writing`, its input written; false if it was not
  // the output. It collects the log meanwhile.
  bool Wait(bool writing);
  size_t Read(std::span<std::byte> out);
  void ReadLog();
  void Log(std::string_view text);

  const Interrupt* interrupt_;
  std::unique_ptr<Process> process_;
  sdk::FrameReader reader_;
  std::chrono::steady_clock::time_point deadline_;
  double patience_ = 0;
  std::string log_;
};

}  // namespace oprig
