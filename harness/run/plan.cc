#include "harness/run/plan.h"

#include <fmt/format.h>

#include "harness/cases/digest.h"
#include "harness/launch/blob_source.h"
#include "harness/launch/device_file.h"
#include "harness/launch/installation.h"
#include "harness/run/shards.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

std::string Hex(uint64_t digest) { return fmt::format("{:016x}", digest); }

// Of what decides results. Commands and hosts may differ from one machine to the next, and the
// values of `env` must leave no trace.
uint64_t DigestOfDevices(const std::vector<Device>& devices) {
  uint64_t digest = 0;
  for (const Device& device : devices) {
    std::string text = device.name;
    for (const auto& [name, value] : device.env) text += Cat(";", name);
    for (const auto& [name, value] : device.options)
      text += std::visit([&key = name](const auto& v) { return Cat(";", key, "=", v); }, value);
    for (const NumericsRule& rule : device.numerics)
      text += Cat(";", rule.op, rule.dtype ? Name(*rule.dtype) : "", rule.key, "=", rule.text);
    for (const auto& [dtype, bits] : device.min_bits) text += Cat(";", Name(dtype), bits);
    digest = Digested(digest, text);
  }
  return digest;
}

// Returns their digest.
uint64_t AddExpectations(const RunOptions& options, Plan& plan) {
  std::map<std::string, std::vector<KnownIssue>> files;
  uint64_t digest = 0;
  for (const Device& device : plan.devices) {
    std::vector<KnownIssue> issues;
    for (const Strings* names : {&options.known, &device.known}) {
      for (const std::string& name : *names) {
        if (!files.contains(name))
          files[name] = ReadKnownIssues(name, ShareFolder() / "cases" / kKnownIssuesFolder);
        issues.insert(issues.end(), files[name].begin(), files[name].end());
      }
    }
    const Expectations& expected =
        plan.expectations.emplace_back(issues, NamesOf(device), device.require);
    digest = Digested(digest, expected.digest());
    if (!issues.empty() && !expected.has_issues())
      plan.notes.push_back(Cat("None of the known issues is for ", device.name, "."));
  }
  return digest;
}

// A mistyped pattern would require nothing. It may also be meant for another suite.
void NoteIdleRequirements(const RunOptions& options, Plan& plan) {
  const Selection& chosen = options.selection;
  if (!chosen.filters.empty() || !chosen.tags.empty() || !chosen.exclusions.empty()) return;
  for (const Device& device : plan.devices) {
    Strings idle = device.require;
    for (size_t i = 0; i < plan.cases.size() && !idle.empty(); ++i) {
      const std::string id = plan.cases[i].id;
      std::erase_if(idle, [&](const std::string& pattern) { return MatchesGlob(pattern, id); });
    }
    for (const std::string& pattern : idle)
      plan.notes.push_back(
          Cat(device.name, " requires '", pattern, "', which no case of this run matches."));
  }
}

// Each of these two narrows `wanted`, and returns a digest of how.
uint64_t KeepFailures(const fs::path& path, Plan& plan) {
  const ReportReader report(path);
  const std::map<std::string, std::string> counterparts = Counterparts(report, plan.columns);
  const CasesById by_id(plan.cases);
  plan.wanted.assign(plan.wanted.size(), false);
  report.ForEach([&](const Recorded& result, TextPlace) {
    if (!result.unexcused()) return;
    const std::optional<size_t> index = by_id.Find(result.case_id);
    plan.failures_gone += index ? 0 : 1;
    const size_t width = plan.columns.size();
    for (size_t column = 0; index && column < width; ++column) {
      const auto same = counterparts.find(plan.columns[column]);
      if (same == counterparts.end() || same->second != result.device) continue;
      plan.wanted[*index * width + column] = true;
      if (result.HasCause(kWeakUnit)) plan.units[*index * width + column] = result.unit;
      for (const std::string& id : result.after) {
        if (const auto earlier = by_id.Find(id)) plan.wanted[*earlier * width + column] = true;
        plan.in_one_worker = true;
      }
    }
  });
  if (plan.failures_gone > 0)
    plan.notes.push_back(
        Cat(plan.failures_gone, " of the report's failures are not among these cases."));
  return Digested(0, report.head().run.id);
}

uint64_t KeepShard(const RunOptions& options, Shard shard, Plan& plan) {
  std::optional<ReportReader> times;
  if (!options.balance.empty()) times.emplace(options.balance);
  const ReportReader* earlier = plan.baseline ? &plan.baseline->index().reader() : nullptr;
  const std::vector<uint32_t> shards =
      SplitIntoShards(plan.cases, shard.count, times ? &*times : earlier);
  uint64_t digest = shard.count;
  for (size_t order = 0; order < plan.wanted.size(); ++order) {
    const uint32_t own = shards[order / plan.columns.size()];
    if (std::cmp_not_equal(own + 1, shard.index)) plan.wanted[order] = false;
    digest = Digested(digest, own);
  }
  return digest;
}

}  // namespace

RunRecord RecordOf(const RunOptions& options) {
  RunRecord run = RunStartingNow();
  run.command = options.devices.empty() ? "validate" : "run";
  run.labels = options.labels;
  run.paths = options.paths;
  run.selection = {{"filter", options.selection.filters},
                   {"exclude", options.selection.exclusions},
                   {"tag", options.selection.tags}};
  if (!options.rerun_failed.empty()) run.selection["rerun_failed"] = {options.rerun_failed};
  std::erase_if(run.selection, [](const auto& entry) { return entry.second.empty(); });
  run.device_file = options.device_file;
  run.shard = options.shard;
  run.seed = options.data.seed;
  run.jobs = options.jobs;
  for (const Probe probe : options.data.probes)
    run.probes.emplace_back(kProbeNames[static_cast<size_t>(probe)]);
  run.strict = options.data.strict;
  run.tolerance = options.data.tolerance;
  run.budget = options.budget;
  run.repeat = options.repeat;
  run.retry = options.retry;
  run.timed = options.timed;
  run.baseline = options.baseline;
  return run;
}

void AddJudgingOptions(const DataOptions& data, Strings& words) {
  if (data.strict) words.emplace_back("--strict");
  if (const std::optional<Tolerance>& fixed = data.tolerance)
    words.insert(words.end(),
                 {"--tolerance", fmt::format("{},{}", fixed->relative, fixed->absolute)});
}

Baseline::Baseline(const fs::path& report, const RunRecord& run, const Strings& devices)
    : index_(report),
      counterparts_(Counterparts(index_.reader(), devices)),
      circumstances_(CircumstancesOf(index_.reader().head().run, run)) {}

std::optional<Recorded> Baseline::Before(const std::string& id, const std::string& device) const {
  const auto same = counterparts_.find(device);
  auto found = same != counterparts_.end() ? index_.Find(id, same->second) : std::nullopt;
  return found ? std::optional(std::move(found->result)) : std::nullopt;
}

std::optional<Known> Baseline::Excuse(const Recorded& result) const {
  if (!IsDeviceFault(result.status)) return std::nullopt;
  const std::optional<Recorded> before = Before(result.case_id, result.device);
  if (!before || Classify(&*before, &result, circumstances_)) return std::nullopt;
  return Known{"it failed in the same way in the baseline", "", index_.reader().path(), false,
               true};
}

std::vector<Device> DevicesOf(const RunOptions& options) {
  std::vector<Device> devices = FindDevices(options.devices, options.device_file);
  if (!options.blobs.empty()) {
    Require(devices.size() == 1, "--blobs goes with one device");
    devices[0].blobs = std::make_shared<BlobSource>(options.blobs);
  }
  if (!options.each_unit) return devices;
  std::vector<Device> units;
  for (const Device& device : devices) {
    for (Device& unit : UnitsOf(device)) {
      if (std::ranges::count(units, unit.name, &Device::name) == 0)
        units.push_back(std::move(unit));
    }
  }
  return units;
}

Plan MakePlan(const RunOptions& options, std::vector<Device> devices, RunRecord& run) {
  Plan plan{FindCases(options.paths, options.selection, ShareFolder() / "cases"),
            std::move(devices)};
  for (const Device& device : plan.devices) plan.columns.push_back(device.name);
  if (plan.columns.empty()) plan.columns = {kReferenceDevice};
  plan.wanted.assign(plan.cases.size() * plan.columns.size(), true);
  uint64_t known = AddExpectations(options, plan);
  NoteIdleRequirements(options, plan);
  if (!options.baseline.empty()) {
    plan.baseline.emplace(options.baseline, run, plan.columns);
    known = Digested(known, plan.baseline->index().reader().head().run.id);
  }
  uint64_t split = 0;
  if (!options.rerun_failed.empty()) split = KeepFailures(options.rerun_failed, plan);
  if (options.shard) split = Digested(split, KeepShard(options, *options.shard, plan));
  run.digests = {{"cases", Hex(plan.cases.Digest())},
                 {"devices", Hex(DigestOfDevices(plan.devices))},
                 {"known", Hex(known)},
                 {"split", Hex(split)}};
  return plan;
}

void TakeOverFromReport(RunOptions& options, bool seeded) {
  const ReportReader report(options.rerun_failed);
  const RunRecord& run = report.head().run;
  if (options.paths.empty()) {
    for (const std::string& path : run.paths) options.paths.push_back(run.Locate(path));
  }
  if (options.devices.empty()) options.devices = report.DeviceNames();
  if (options.device_file.empty() && !run.device_file.empty())
    options.device_file = run.Locate(run.device_file);
  if (!seeded) options.data.seed = run.seed;
  if (options.data.probes == DataOptions().probes) options.data.probes = ParseProbes(run.probes);
  if (!options.data.strict && !options.data.tolerance)
    std::tie(options.data.strict, options.data.tolerance) = std::tie(run.strict, run.tolerance);
  options.repeat = std::max(options.repeat, run.repeat);
  Require(run.command == "run" && !options.devices.empty(), report.path().native(),
          " is of no run on a device");
}

}  // namespace oprig
