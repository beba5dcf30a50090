#include "harness/launch/bridge_command.h"

#include <cstdlib>
#include <map>
#include <mutex>

#include "harness/launch/connection.h"
#include "harness/launch/installation.h"
#include "harness/launch/slot_lock.h"

namespace oprig {
namespace {

std::mutex waiting_mutex;
// By the device's name.
std::map<std::string, std::unique_ptr<Process>> waiting;

// Whether the command is a bridge, with nothing before it.
bool IsBare(const Device& device) {
  return !device.command.empty() &&
         std::filesystem::path(device.command[0]).filename().native().starts_with(kBridgePrefix);
}

std::unique_ptr<Process> Start(const Device& device) {
  if (!device.missing.empty()) throw ConnectionLost(device.missing);
  std::vector<std::string> command = device.command;
  command.at(0) = FindProgram(device.command[0]);
  if (command[0].empty())
    throw ConnectionLost(Cat("there is no program '", device.command[0], "' that can be run"));
  // The hello carries its variables to the worker, wherever it is. They are set here too: a local
  // bridge may need them to load at all, need not load again, and starts no pool of threads in its
  // supervisor. Perturbing the heap would only slow a prefix such as ssh or qemu.
  std::map<std::string, std::string> env = HelloFor(device).env;
  if (!IsBare(device) && !device.env.contains("MALLOC_PERTURB_")) env.erase("MALLOC_PERTURB_");
  env.emplace("PATH", ProgramSearchPath());
  const auto own = env.find("PYTHONPATH");
  env["PYTHONPATH"] =
      PythonPath(own != env.end() ? own->second.c_str() : std::getenv("PYTHONPATH"));
  try {
    return std::make_unique<Process>(command, std::move(env));
  } catch (const std::system_error& error) {
    throw ConnectionLost(error.what());
  }
}

}  // namespace

std::string PythonPath(const char* before) {
  const bool any = before != nullptr && *before != '\0';
  return Cat(any ? before : "", any ? ":" : "", (ShareFolder() / "python").native());
}

HeadStart::HeadStart(const std::vector<Device>& devices) {
  const std::lock_guard lock(waiting_mutex);
  for (const Device& device : devices) {
    if (!IsBare(device) || IsScarce(device) || !SlotLock::Holder(LockNameOf(device), 0).empty())
      continue;
    try {
      waiting.emplace(device.name, Start(device));
    } catch (const ConnectionLost&) {
      // Whoever needs the device meets this again, and reports it.
      continue;
    }
  }
}

HeadStart::~HeadStart() {
  const std::lock_guard lock(waiting_mutex);
  waiting.clear();
}

std::unique_ptr<Process> StartCommand(const Device& device) {
  std::unique_lock lock(waiting_mutex);
  auto early = device.compile_only ? decltype(waiting)::node_type() : waiting.extract(device.name);
  lock.unlock();
  return early ? std::move(early.mapped()) : Start(device);
}

}  // namespace oprig
