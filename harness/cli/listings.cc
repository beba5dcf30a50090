#include "harness/cli/listings.h"

#include <iostream>

#include "bridges/sdk/messages.h"
#include "harness/cli/signatures_json.h"
#include "harness/launch/blob_source.h"
#include "harness/launch/device_file.h"
#include "harness/launch/installation.h"
#include "harness/launch/launcher.h"
#include "harness/launch/slot_lock.h"
#include "harness/report/terminal_text.h"
#include "reference/registry.h"

namespace oprig {
namespace {

std::string LastLine(std::string text) {
  text.erase(text.find_last_not_of("\r\n") + 1);
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace

ExitCode ListCases(const RunOptions& options) {
  const CaseList cases = FindCases(options.paths, options.selection, ShareFolder() / "cases");
  for (size_t i = 0; i < cases.size(); ++i) std::cout << Printable(cases[i].id) << '\n';
  return ExitCode::kOk;
}

ExitCode ListOps(bool as_json) {
  if (as_json) {
    std::cout << SignaturesJson() << '\n';
    return ExitCode::kOk;
  }
  std::vector<std::vector<std::string>> rows = {{"op", "versions"}};
  for (const reference::Signature& signature : reference::AllSignatures()) {
    const reference::Op& op = *signature.op;
    if (signature.version == op.versions.front())
      rows.push_back({std::string(op.name), Join(op.versions)});
  }
  std::cout << Table(rows);
  return ExitCode::kOk;
}

ExitCode ListDevices(const RunOptions& options, bool names_only, const Interrupt& interrupt) {
  const std::string& file = options.device_file;
  const bool all = options.devices.empty();
  std::vector<Device> devices;
  for (const Device& named :
       all && !file.empty() ? ReadDeviceFile(file) : FindDevices(options.devices, file))
    std::ranges::move(UnitsOf(named), std::back_inserter(devices));
  for (const std::string& bridge : all ? BridgeNames() : Strings()) {
    if (std::ranges::count(devices, bridge, &Device::name) == 0)
      devices.push_back(FindDevice(bridge));
  }
  std::vector<std::vector<std::string>> rows = {{"device", "state", "evidence", "runtime"}};
  size_t usable = 0;
  for (const Device& device : devices) {
    if (const std::string holder = SlotLock::Holder(LockNameOf(device), 0); !holder.empty()) {
      ++usable;
      if (names_only) std::cout << Printable(device.name) << '\n';
      rows.push_back({device.name, "in use", "by " + holder});
      continue;
    }
    Launcher launcher(device, &interrupt);
    Launch start = launcher.Start();
    if (start.ran() && device.blobs != nullptr) {
      start = Launcher(device.blobs->compiler().value(), &interrupt).Start();
      start.reason.insert(0, "its compiler: ");
    }
    if (const std::optional<DeviceFacts>& facts = launcher.facts(); facts && start.ran()) {
      ++usable;
      if (names_only) std::cout << Printable(device.name) << '\n';
      rows.push_back({device.name, "usable", std::string(sdk::Name(facts->evidence)),
                      facts->runtime + " " + facts->version});
    } else {
      rows.push_back({device.name, "unavailable",
                      start.reason + (start.log.empty() ? "" : ": " + LastLine(start.log))});
    }
  }
  if (!names_only) std::cout << Table(rows);
  return (all ? usable > 0 : usable == devices.size()) ? ExitCode::kOk : ExitCode::kLabFault;
}

}  // namespace oprig
