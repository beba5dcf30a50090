// The commands that look for faults, and make their cases small.
#include "harness/cli/commands.h"
#include "harness/cli/long_work.h"
#include "harness/cli/run_options.h"
#include "harness/hunt/hunt.h"
#include "harness/hunt/reduce.h"

namespace oprig {
namespace {

void AddOut(Command& command, RunOptions& options) {
  command.Path("--out", "DIR",
               "Where the cases and the report go (default: a new folder in reports/runs)",
               options.out);
}

}  // namespace

void DeclareHunt(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  Strings& ops = command.Keep<Strings>();
  AddOneDevice(command, options);
  command.Texts("--op", "NAME", "Only these ops (default: all)", ops).CommaSeparated().Greedy();
  AddBudget(command, options, "How long to hunt, with the shrinking (default: 10m)");
  command.Texts("--known", "FILE", "Known issues, or `shipped`: these are not reported again",
                options.known);
  AddSeed(command, options);
  AddJobs(command, options);
  AddOut(command, options);
  AddJudging(command, options);
  command.Examples(
      {"oprig hunt --device onnxruntime",
       "oprig hunt --devices lab.yaml --device npu --op Conv MaxPool --budget 1h --out hunt"});
  command.action = [&] { return Hunt(options, ops, BeginLongWork()); };
}

void DeclareReduce(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  options.jobs = 1;
  AddSelection(command, options, "Cases as for `run`, or a report and the id of one of its cases")
      .Required();
  command.Value("--device", "NAME", "A bridge, or a device of the file (default: the report's)",
                [&](const std::string& name) { options.devices = {name}; });
  AddDeviceFile(command, options);
  AddBudget(command, options, "How long it may take (default: 5m)");
  AddSeed(command, options);
  AddProbes(command, options);
  AddOut(command, options);
  AddJudging(command, options);
  command.Examples({"oprig reduce tonight conv/depthwise/C=3,k=5",
                    "oprig reduce my_cases.yaml --filter '*/stem' --device onednn --out small",
                    "oprig reduce onnx_test_folder --devices lab.yaml --device npu --budget 30m"});
  command.action = [&] { return Reduce(options, BeginLongWork()); };
}

}  // namespace oprig
