// The commands about devices and bridges themselves.
#include <iostream>

#include "harness/certify/certify.h"
#include "harness/cli/commands.h"
#include "harness/cli/listings.h"
#include "harness/cli/long_work.h"
#include "harness/cli/new_bridge.h"
#include "harness/cli/run_options.h"
#include "harness/report/terminal_text.h"

namespace oprig {

void DeclareDevices(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  bool& usable = command.Keep<bool>();
  command
      .Texts("NAME", "", "Only these, and exit with 3 if one is not usable (default: all)",
             options.devices)
      .CommaSeparated();
  AddDeviceFile(command, options);
  command.Flag("--usable", "Print only the names of the usable ones", usable);
  command.Examples({"oprig devices", "oprig devices npu --devices lab.yaml"});
  command.action = [&] {
    for (const std::string& name : options.devices) RequireNoFile(name);
    return ListDevices(options, usable, BeginLongWork());
  };
}

void DeclareCertify(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  AddOneDevice(command, options);
  AddSelection(command, options, "The cases to try (default: nightly)");
  AddBudget(command, options, "About how long it may take (default: 5m)");
  command.Examples({"oprig certify --device xnnpack",
                    "oprig certify smoke --devices lab.yaml --device npu --budget 1m"});
  command.action = [&] { return Certify(options, BeginLongWork()); };
}

void DeclareNewBridge(Command& command) {
  auto& fresh = command.Keep<NewBridgeOptions>();
  command.Text("NAME", "", "The device's name", fresh.name).Required();
  command.Flag("--python", "Write it in Python, with numpy (default: C++)", fresh.python);
  command.Path("--out", "DIR", "Where it goes (default: ./NAME)", fresh.out);
  command.Examples({"oprig new-bridge npu", "oprig new-bridge dsp --python",
                    "oprig run dsp/cases.yaml --devices dsp/devices.yaml --device dsp"});
  command.action = [&] {
    std::cout << Printable(NewBridge(fresh, command.program()));
    return ExitCode::kOk;
  };
}

}  // namespace oprig
