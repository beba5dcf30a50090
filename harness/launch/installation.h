// What is installed with oprig: bridges in bin/, and the rest in share/oprig.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/launch/device.h"

namespace oprig {

inline constexpr std::string_view kBridgePrefix = "oprig-bridge-";

std::filesystem::path ShareFolder();

// That bin/, then PATH.
std::string ProgramSearchPath();

// `name` as a path that can be run, or empty if there is none.
std::filesystem::path FindProgram(const std::string& name);

// The device that the program oprig-bridge-NAME is. It is `missing` if that bridge is shipped but
// was not built, and there is none if no such bridge is known.
std::optional<Device> BridgeDevice(const std::string& bridge);

// All for which there is one.
std::vector<std::string> BridgeNames();

// What to install, if the log of a device that did not start shows a shipped bridge that lacks a
// library. Empty otherwise.
std::string MissingRuntime(const Device& device, std::string_view log);

}  // namespace oprig
