// The commands that take cases.
#include "harness/cli/commands.h"
#include "harness/cli/listings.h"
#include "harness/cli/long_work.h"
#include "harness/cli/run_options.h"
#include "harness/run/compile.h"

namespace oprig {
namespace {

void AddExecution(Command& command, RunOptions& options) {
  AddSelection(command, options).Required();
  command.Path("--out", "DIR", "Where the report goes (default: a new folder in reports/runs)",
               options.out);
  AddSeed(command, options);
  AddJobs(command, options);
  AddProbes(command, options);
  AddBudget(command, options,
            "Run a spread of the cases for this long, as in 10m, and skip the rest");
  AddJudging(command, options);
  command.Flag("-v,--verbose", "Show every result, and each start and end of a worker",
               options.verbose);
  command.action = [&] { return Run(options, BeginLongWork(options.verbose)); };
}

}  // namespace

void DeclareRun(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  command
      .Texts("--device", "NAME", "A bridge, or a device of the file; see `oprig devices`",
             options.devices)
      .CommaSeparated()
      .Greedy()
      .Required();
  AddDeviceFile(command, options);
  AddExecution(command, options);
  command.Path("--blobs", "DIR", "Load what `oprig compile` saved there, and build nothing",
               options.blobs);
}

void DeclareValidate(Command& command) { AddExecution(command, KeepRunOptions(command)); }

void DeclareCompile(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  AddOneDevice(command, options);
  AddSelection(command, options).Required();
  command.Path("--out", "DIR", "Where the blobs go", options.out).Required();
  AddSeed(command, options);
  AddJobs(command, options);
  AddProbes(command, options);
  command.action = [&] { return CompileCases(options, BeginLongWork()); };
}

void DeclareList(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  bool& ops = command.Keep<bool>();
  bool& json = command.Keep<bool>();
  const Option ops_flag = command.Flag("--ops", "Print the reference's ops instead", ops)
                              .Excludes(AddSelection(command, options));
  command.Flag("--json", "With --ops: every version's signature, as JSON", json).Needs(ops_flag);
  command.action = [&] {
    Require(ops || !options.paths.empty(), "list needs a PATH, such as smoke, or --ops");
    return ops ? ListOps(json) : ListCases(options);
  };
}

}  // namespace oprig
