// The command that writes folders for vendors.
#include <cstdlib>
#include <iostream>

#include "core/file_descriptor.h"
#include "harness/cli/commands.h"
#include "harness/cli/long_work.h"
#include "harness/cli/run_options.h"
#include "harness/export/export.h"
#include "harness/export/script.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

bool IsReport(const fs::path& path) {
  return path.extension() == ".json" || fs::is_regular_file(path / "report.json");
}

// The report stays, since what the run prints refers to it.
ExitCode RunAndExport(RunOptions run, ExportOptions asked) {
  CheckDestination(asked);
  fs::create_directories("reports/runs");
  std::string folder = "reports/runs/export-XXXXXX";
  CheckSystem(mkdtemp(folder.data()) != nullptr ? 0 : -1, "cannot make " + folder);
  run.out = folder;
  const ExitCode code = Run(run, BeginLongWork());
  if (code == ExitCode::kInputFault || code == ExitCode::kLabFault) return code;
  asked.own_run = true;
  std::cout << Printable(ExportReport(folder, {}, {}, asked));
  return ExitCode::kOk;
}

}  // namespace

void DeclareExport(Command& command) {
  RunOptions& run = KeepRunOptions(command);
  auto& asked = command.Keep<ExportOptions>();
  AddSelection(command, run, "A report, then ids of its cases (default: its failures); or cases")
      .Required();
  command.Path("--out", "DIR", "A new folder (default: one here, named after the case)", asked.out);
  command.Text("--device", "NAME", "A device of the report, or one to run the cases on first",
               asked.device);
  const std::string runtimes = Join(kScriptRuntimes);
  command.Value("--runtime", "NAME",
                "For the script: onnxruntime, opencv, openvino or other (default: the device's)",
                [&, runtimes](const std::string& name) {
                  Require(std::ranges::count(kScriptRuntimes, name) > 0, "--runtime is one of ",
                          runtimes, ", not '", name, "'");
                  asked.runtime = name;
                });
  AddDeviceFile(command, run);
  const Option seed = AddSeed(command, run);
  AddProbes(command, run);
  command.Examples({"oprig run nightly --device xnnpack --filter '*/max_geometry/*' --out tonight",
                    "oprig export tonight --out bugs",
                    "oprig export pool.yaml --filter '*/d=2,type=float32' --device onnxruntime"});
  command.action = [&, seed] {
    if (IsReport(run.paths.front())) {
      Require(!seed.given() && run.data.probes == DataOptions().probes && run.device_file.empty() &&
                  run.selection.tags.empty(),
              "with a report, leave out --seed, --probes, --devices and --tag");
      const Strings ids(run.paths.begin() + 1, run.paths.end());
      std::cout << Printable(ExportReport(run.paths.front(), ids, run.selection, asked));
    } else if (asked.device.empty()) {
      std::cout << Printable(ExportCases(run.paths, run.selection, run.data, asked));
    } else {
      run.devices = {asked.device};
      return RunAndExport(run, asked);
    }
    return ExitCode::kOk;
  };
}

}  // namespace oprig
