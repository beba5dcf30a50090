// The commands that take cases.
#include <charconv>

#include "harness/cli/commands.h"
#include "harness/cli/listings.h"
#include "harness/cli/long_work.h"
#include "harness/cli/run_options.h"
#include "harness/run/compile.h"
#include "harness/run/plan.h"

namespace oprig {
namespace {

Shard ParseShard(const std::string& text) {
  constexpr int kMost = 100'000;
  Shard shard{0, 0};
  const char* end = text.data() + text.size();
  const char* at = std::from_chars(text.data(), end, shard.index).ptr;
  Require(*at == '/' && std::from_chars(at + 1, end, shard.count).ptr == end && shard.index >= 1 &&
              shard.index <= shard.count && shard.count <= kMost,
          "--shard is I/N, with I from 1 to N, as in 1/4, not '", text, "'");
  return shard;
}

// What `run` and `validate` have, and that their actions need to know of it.
struct Execution {
  Option seed;
  Option jobs;
  Strings labels;

  void Settle(RunOptions& options) const {
    for (const std::string& label : labels) {
      const size_t equals = label.find('=');
      Require(equals != label.npos && equals > 0, "--label is NAME=VALUE, as in release=2.3, not '",
              label, "'");
      options.labels[label.substr(0, equals)] = label.substr(equals + 1);
    }
    Require(!options.paths.empty(),
            "PATH is required: a case file, a folder, or a suite such as smoke");
    // Other cases would disturb the times.
    if (options.timed && !jobs.given()) options.jobs = 1;
    options.extra_jobs = !options.timed && !jobs.given();
  }
};

const Execution& AddExecution(Command& command, RunOptions& options) {
  AddSelection(command, options);
  const Option out = command.Path(
      "--out", "DIR", "Where the report goes (default: a new folder in reports/runs)", options.out);
  Execution& execution = command.Keep<std::optional<Execution>>().emplace(
      Execution{AddSeed(command, options), AddJobs(command, options)});
  AddProbes(command, options);
  AddBudget(command, options,
            "Run a spread of the cases for this long, as in 10m, and skip the rest");
  AddJudging(command, options);
  command.Texts("--label", "NAME=VALUE", "Tag the run, as in release=2.3", execution.labels);
  command.Flag("--resume", "Go on with the run in --out, if there is one", options.resume)
      .Needs(out);
  const Option shard =
      command.Value("--shard", "I/N", "Only the Ith of N parts, from 1; see `oprig merge`",
                    [&](const std::string& text) { options.shard = ParseShard(text); });
  command
      .Path("--balance", "REPORT", "Even the shards out by its times (default: the baseline's)",
            options.balance)
      .Needs(shard);
  command.Flag("-v,--verbose", "Show every result, and each start and end of a worker",
               options.verbose);
  return execution;
}

}  // namespace

void DeclareRun(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  command
      .Texts("--device", "NAME", "A bridge, or a device of the file; see `oprig devices`",
             options.devices)
      .CommaSeparated()
      .Greedy();
  AddDeviceFile(command, options);
  const Execution& execution = AddExecution(command, options);
  command.Texts("--known", "FILE", "Known issues, or `shipped` for those of the shipped bridges",
                options.known);
  command.Path("--baseline", "REPORT",
               "Fail only on what is worse than there, and list the changes", options.baseline);
  command.Path("--rerun-failed", "REPORT",
               "Only its unexpected results; its cases, devices and seed are the defaults",
               options.rerun_failed);
  command.Count("--repeat", "Run each probe so often, and check that its bits stay the same",
                options.repeat, 1'000'000);
  command.Flag("--time", "Time the build, the transfer and the run of each case", options.timed);
  command.Flag("--each-unit", "Run every case on every board of a pool", options.each_unit);
  bool& hasty = command.Keep<bool>();
  command.Flag("--no-retry",
               "Believe a failure at once: no second try, and no health case after it", hasty);
  command.Path("--blobs", "DIR", "Load what `oprig compile` saved there, and build nothing",
               options.blobs);
  command.Examples(
      {"oprig run smoke --device onednn",
       "oprig run nightly --device xnnpack --known shipped --label release=2.3 --out tonight",
       "oprig run nightly --devices lab.yaml --device npu --baseline yesterday --out tonight "
       "--resume",
       "oprig run --rerun-failed tonight"});
  command.action = [&] {
    if (!options.rerun_failed.empty()) TakeOverFromReport(options, execution.seed.given());
    Require(!options.devices.empty(), "--device is required; see `oprig devices`");
    execution.Settle(options);
    options.retry = !hasty;
    return Run(options, BeginLongWork(options.verbose));
  };
}

void DeclareValidate(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  const Execution& execution = AddExecution(command, options);
  command.action = [&] {
    execution.Settle(options);
    return Run(options, BeginLongWork(options.verbose));
  };
}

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
