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
               "For the cases and the report (default: a new folder in reports/runs)", options.out);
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
  command.Examples({"oprig hunt --device xnnpack --op MaxPool --budget 10s",
                    "oprig hunt --device onnxruntime --known shipped --budget 1h --out hunt"});
  command.action = [&] { return Hunt(options, ops, BeginLongWork()); };
}

void DeclareReduce(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  options.jobs = 1;
  AddSelection(command, options, "Cases as for `run`, or a report and the id of one of its cases")
      .Required();
  command.Value("--device", "NAME", "The device on which it fails (default: the report's)",
                [&](const std::string& name) { options.devices = {name}; });
  AddDeviceFile(command, options);
  AddBudget(command, options, "How long it may take (default: 5m)");
  AddSeed(command, options);
  AddProbes(command, options);
  AddOut(command, options);
  AddJudging(command, options);
  command.Examples(
      {"oprig run pool.yaml --device onnxruntime --out tonight",
       "oprig reduce tonight pool/dilated/d=2,type=float32",
       "oprig reduce pool.yaml --filter '*=float16' --device onnxruntime --out small"});
  command.action = [&] { return Reduce(options, BeginLongWork()); };
}

}  // namespace oprig
