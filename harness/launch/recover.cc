#include "harness/launch/recover.h"

#include <poll.h>

#include <array>

#include "core/text.h"
#include "harness/launch/installation.h"
#include "harness/launch/process.h"
#include "harness/launch/time_limit.h"

namespace oprig {
namespace {

constexpr size_t kLogSize = 8192;

void Collect(Process& process, std::string& log) {
  constexpr int kMilliseconds = 20;
  std::array<pollfd, 2> streams = {
      {{process.output.get(), POLLIN}, {process.errors.get(), POLLIN}}};
  poll(streams.data(), streams.size(), kMilliseconds);
  for (FileDescriptor* stream : {&process.output, &process.errors}) {
    std::array<char, 65536> text;
    const ssize_t count = read(stream->get(), text.data(), text.size());
    if (count == 0) stream->Close();
    if (count > 0) log.append(text.data(), count);
  }
  if (log.size() > 2 * kLogSize) log.erase(0, log.size() - 2 * kLogSize);
}

}  // namespace

std::string RunRecover(const Device& unit, const Interrupt& interrupt) {
  Strings command = unit.recover;
  command.at(0) = FindProgram(unit.recover[0]);
  if (command[0].empty()) return Cat("there is no program '", unit.recover[0], "' that can be run");
  try {
    Process process(command, unit.env);
    process.input.Close();
    const TimeLimit limit(unit.timeouts.recover);
    std::string log;
    while (!process.Ended() && !limit.spent() && !interrupt.requested()) Collect(process, log);
    const bool ended = process.Ended();
    const std::string how = process.Kill();
    if (ended && how == "exit code 0") return "";
    Collect(process, log);
    WithholdValues(unit, log);
    log.erase(0, log.size() - std::min(log.size(), kLogSize));
    return Cat(ended ? how : Cat("no end within ", unit.timeouts.recover, " s"),
               log.empty() ? "" : "\n", log);
  } catch (const std::system_error& error) {
    return error.what();
  }
}

}  // namespace oprig
