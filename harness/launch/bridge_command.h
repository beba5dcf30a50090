// Starting a device's command.
#pragma once

#include <memory>
#include <vector>

#include "harness/launch/device.h"
#include "harness/launch/process.h"

namespace oprig {

// Loading a bridge takes as long as reading a few cases, so the two go on together. This starts the
// command of each device that is a bridge on this machine and needs no lock. It gets no hello yet.
// Those that nobody has taken end with this object.
class HeadStart {
 public:
  explicit HeadStart(const std::vector<Device>& devices);
  HeadStart(const HeadStart&) = delete;
  HeadStart& operator=(const HeadStart&) = delete;
  ~HeadStart();
};

// The device's command, running: with a head start, if it has one. Throws ConnectionLost.
std::unique_ptr<Process> StartCommand(const Device& device);

// That of a bridge: `before`, which may be null, and then the Python SDK.
std::string PythonPath(const char* before);

}  // namespace oprig
