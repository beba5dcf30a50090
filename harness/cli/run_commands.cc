// The commands that take cases.
#include <charconv>

#include "harness/cli/commands.h"
#include "harness/cli/listings.h"
#include "harness/cli/long_work.h"
#include "harness/cli/run_options.h"
#include "harness/launch/device_file.h"
#include "harness/launch/installation.h"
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

// Returns how many of the last names stood alone, after another.
size_t AddDevices(const Strings& words, RunOptions& options) {
  size_t loose = 0;
  for (const std::string& word : words) {
    std::istringstream list(word);
    for (std::string name; std::getline(list, name, ',');) {
      if (!name.empty()) options.devices.push_back(name);
    }
    loose = &word != words.data() && !word.empty() && word.find(',') == word.npos ? loose + 1 : 0;
  }
  return loose;
}

Strings NamesInDeviceFile(const RunOptions& options) {
  Strings names;
  if (options.device_file.empty()) return names;
  for (const Device& device : ReadDeviceFile(options.device_file)) names.push_back(device.name);
  return names;
}

// --device takes several names, so in `--device npu smoke` it has taken the cases too. A device
// may have a folder of its name, as one from `new-bridge` has.
void TakePathsFromDevices(RunOptions& options, size_t loose) {
  const std::filesystem::path suites = ShareFolder() / "cases";
  std::error_code absent;
  for (; loose > 0; --loose) {
    const std::string last = options.devices.back();
    const bool names_cases = std::filesystem::exists(last, absent) ||
                             std::filesystem::exists(suites / last, absent) ||
                             std::filesystem::exists(suites / (last + ".yaml"), absent);
    if (!names_cases || BridgeDevice(last) ||
        std::ranges::count(NamesInDeviceFile(options), last) > 0)
      return;
    options.paths.insert(options.paths.begin(), last);
    options.devices.pop_back();
  }
}

void RequireDevice(const RunOptions& options) {
  for (const std::string& name : options.devices) RequireNoFile(name);
  if (!options.devices.empty()) return;
  Require(!options.device_file.empty(), "--device is required; `oprig devices` lists them");
  std::error_code absent;
  Require(std::filesystem::exists(options.device_file, absent),
          "--device is required; --devices takes a file, and there is no '", options.device_file,
          "'");
  throw InvalidInput(Cat("--device is required; ", options.device_file, " has ",
                         Join(NamesInDeviceFile(options))));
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
      command.Value("--shard", "I/N", "Only part I of N, from 1; see `oprig merge`",
                    [&](const std::string& text) { options.shard = ParseShard(text); });
  command
      .Path("--balance", "REPORT", "With --shard: split by its times (default: the baseline's)",
            options.balance)
      .Needs(shard);
  command.Flag("-v,--verbose", "Show every result, and each start and end of a worker",
               options.verbose);
  return execution;
}

}  // namespace

void DeclareRun(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  size_t& loose = command.Keep<size_t>();
  command.Words("--device", "NAME", "One of `oprig devices` or of the --devices file (required)",
                [&](const Strings& words) { loose = AddDevices(words, options); });
  AddDeviceFile(command, options);
  const Execution& execution = AddExecution(command, options);
  command.Texts("--known", "FILE", "Known issues, or `shipped` for those of the shipped bridges",
                options.known);
  command.Path("--baseline", "REPORT",
               "List the changes since that report, and fail only on what is worse",
               options.baseline);
  command.Path("--rerun-failed", "REPORT",
               "Run its unexpected results again, by default as they ran there",
               options.rerun_failed);
  command.Count("--repeat", "Run each probe N times, and check that its bits stay the same",
                options.repeat, 1'000'000);
  command.Flag("--time", "Time the build, the transfer and the run of each case", options.timed);
  command.Flag("--each-unit", "Run every case on every board of a pool", options.each_unit);
  bool& hasty = command.Keep<bool>();
  command.Flag("--no-retry",
               "Believe a failure at once: no second try, and no health case after it", hasty);
  command.Path("--blobs", "DIR", "Load what `oprig compile` saved there, and build nothing",
               options.blobs);
  command.Examples(
      {"oprig run smoke --device onednn,xnnpack",
       "oprig run nightly --device xnnpack --known shipped --out yesterday",
       "oprig run nightly --device xnnpack --baseline yesterday --label release=2.3 --out tonight",
       "oprig run smoke --devices lab.yaml --device npu --filter '*/activation/*' --verbose"});
  command.action = [&] {
    if (!options.rerun_failed.empty()) {
      TakeOverFromReport(options, execution.seed.given());
    } else if (options.paths.empty()) {
      TakePathsFromDevices(options, loose);
    }
    RequireDevice(options);
    execution.Settle(options);
    options.retry = !hasty;
    return Run(options, BeginLongWork(options.verbose));
  };
}

void DeclareValidate(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  const Execution& execution = AddExecution(command, options);
  command.Examples({"oprig validate pool.yaml", "oprig validate nightly --filter 'softmax/*'"});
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
  command.Examples({"oprig compile smoke --device openvino --filter '*/dense/*' --out blobs",
                    "oprig run smoke --device openvino --filter '*/dense/*' --blobs blobs"});
  command.action = [&] { return CompileCases(options, BeginLongWork()); };
}

void DeclareList(Command& command) {
  RunOptions& options = KeepRunOptions(command);
  bool& ops = command.Keep<bool>();
  bool& json = command.Keep<bool>();
  const Option ops_flag =
      command.Flag("--ops", "Print the reference's ops and their versions, in place of cases", ops)
          .Excludes(AddSelection(command, options));
  command.Flag("--json", "With --ops: every version's signature, as JSON", json).Needs(ops_flag);
  command.Examples({"oprig list smoke", "oprig list nightly --tag quantised --filter '*conv*'",
                    "oprig list --ops"});
  command.action = [&] {
    Require(ops || !options.paths.empty(), "list needs a PATH, such as smoke, or --ops");
    return ops ? ListOps(json) : ListCases(options);
  };
}

}  // namespace oprig
