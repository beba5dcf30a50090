// Device files, and finding a device by its name. All of these throw InvalidInput.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/launch/device.h"

namespace oprig {

std::vector<Device> ReadDeviceFile(const std::filesystem::path& path);

// One of `named`, or else the installed bridge of that name.
Device FindDevice(const std::string& name, const std::vector<Device>& named = {});

}  // namespace oprig
