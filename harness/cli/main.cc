// The program, and the list of its commands.
#include <iostream>

#include "core/error.h"
#include "harness/cli/commands.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

constexpr const char* kPurpose =
    "Tells whether a device computes an operator correctly, and if not, what is wrong.";

constexpr const char* kFooter = R"(Examples:
  oprig devices onednn xnnpack
  oprig run smoke --device onednn,xnnpack --out tonight
  oprig explain tonight smoke/dense/type=float32
  oprig dashboard tonight --out site
  oprig new-bridge npu

Exit codes, the first that applies:
  2  The command or a case is at fault
  1  A device is at fault
  3  The lab is at fault: a device is unavailable, or nothing was judged
  0  Nothing unexpected)";

std::vector<Subcommand> Subcommands() {
  return {
      {"run", "Run cases on devices, and judge them against the reference", DeclareRun},
      {"validate", "Check cases and their stored outputs, with no device", DeclareValidate},
      {"compile", "Save the blobs of cases, for a run on another machine", DeclareCompile},
      {"list", "Print the ids of cases", DeclareList},
      {"explain", "Show a result's worst elements, where they lie, and how their range came about",
       DeclareExplain},
      {"hunt", "Draw cases until a device fails, and keep a small one for each fault", DeclareHunt},
      {"reduce", "Shrink a case that fails, and say what the fault needs", DeclareReduce},
      {"dashboard", "Make a static site from one report or a year of them", DeclareDashboard},
      {"diff", "Say what changed between two reports, or two devices", DeclareDiff},
      {"merge", "Join the reports of shards", DeclareMerge},
      {"convert", "Print a report as JUnit XML, CSV or Markdown", DeclareConvert},
      {"draft", "Print entries of known issues for a report's failures", DeclareDraft},
      {"export", "Write a failure as a folder that a vendor can use without oprig", DeclareExport},
      {"import", "Turn the layers of an ONNX model into cases", DeclareImport},
      {"layers", "Say how much of an imported model works, and which layers lose accuracy",
       DeclareLayers},
      {"devices", "Say which devices can be used, and what the others lack", DeclareDevices},
      {"certify", "Check a bridge itself, and print which ops, types and attributes work",
       DeclareCertify},
      {"new-bridge", "Write a bridge that builds and runs, to start from", DeclareNewBridge},
  };
}

}  // namespace
}  // namespace oprig

int main(int argc, char** argv) {
  using oprig::ExitCode;
  try {
    return static_cast<int>(
        oprig::Dispatch(oprig::Subcommands(), oprig::kPurpose, oprig::kFooter, argc, argv));
  } catch (const std::exception& error) {
    std::cerr << oprig::Printable(error.what()) << '\n';
    const bool input = dynamic_cast<const oprig::InvalidInput*>(&error) != nullptr;
    return static_cast<int>(input ? ExitCode::kInputFault : ExitCode::kLabFault);
  }
}
