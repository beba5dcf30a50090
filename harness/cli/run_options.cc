#include "harness/cli/run_options.h"

#include <charconv>

#include "harness/cli/long_work.h"
#include "harness/yaml/file_kind.h"

namespace oprig {
namespace {

uint64_t ParseSeed(const std::string& text) {
  uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  Require(error == std::errc() && end == text.data() + text.size(),
          "--seed is a whole number from 0 to 2^64 - 1, not '", text, "'");
  return seed;
}

Tolerance ParseTolerance(std::string_view text) {
  const auto parse = [&](std::string_view part) {
    part.remove_prefix(std::min(part.find_first_not_of(' '), part.size()));
    double number = -1;
    const char* end = std::from_chars(part.begin(), part.end(), number).ptr;
    Require(end == part.end() && number >= 0 && number < kInf,
            "--tolerance is RTOL,ATOL, as in 1e-3,1e-5, not '", text, "'");
    // In 0,001 the comma is a decimal one, and was not meant to part 0 from 1.
    Require(part.size() < 2 || part[0] != '0' || part[1] < '0' || part[1] > '9',
            "--tolerance is RTOL,ATOL, and a number has a point, as in 0.001,0, not '", text, "'");
    return number;
  };
  const size_t comma = std::min(text.find(','), text.size());
  return {parse(text.substr(0, comma)), parse(text.substr(std::min(comma + 1, text.size())))};
}

// "90", "90s", "1.5m" or "2h".
double ParseBudget(std::string_view text) {
  static const std::map<std::string_view, double> units = {
      {"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}};
  double number = 0;
  const char* end = std::from_chars(text.begin(), text.end(), number).ptr;
  const auto unit = units.find({end, text.end()});
  Require(unit != units.end() && number > 0 && number < 1e9,
          "--budget is a time above 0, as in 90s, 10m or 1.5h, not '", text, "'");
  return number * unit->second;
}

}  // namespace

RunOptions& KeepRunOptions(Command& command) {
  return command.Keep<RunOptions>() = {.program = command.program(), .jobs = UsableCores()};
}

Option AddSelection(Command& command, RunOptions& options, const char* help) {
  command.Texts("--filter", "GLOB", "Only cases whose whole id matches, as in '*conv*'",
                options.selection.filters);
  command.Texts("--exclude", "GLOB", "Leave out cases whose whole id matches",
                options.selection.exclusions);
  command.Texts("--tag", "TAG", "Only cases with this tag", options.selection.tags);
  return command.Texts("PATH", "", help, options.paths);
}

void RequireNoFile(const std::string& device) {
  Require(!HasYamlName(device), "'", device,
          "' is no name of a device (a file of devices goes after --devices, and cases before "
          "--device)");
}

void AddOneDevice(Command& command, RunOptions& options) {
  command
      .Value("--device", "NAME", "One of `oprig devices` or of the --devices file",
             [&](const std::string& name) {
               RequireNoFile(name);
               options.devices = {name};
             })
      .Required();
  AddDeviceFile(command, options);
}

void AddDeviceFile(Command& command, RunOptions& options) {
  command.Text("--devices", "FILE", "A file that names more devices", options.device_file);
}

Option AddSeed(Command& command, RunOptions& options) {
  return command.Value("--seed", "N", "Varies all drawn data (default: 0)",
                       [&](const std::string& text) { options.data.seed = ParseSeed(text); });
}

Option AddJobs(Command& command, RunOptions& options) {
  return command.Count("--jobs", "Cases at once (default: one for each core)", options.jobs, 1024);
}

void AddProbes(Command& command, RunOptions& options) {
  command.Value("--probes", "LIST", "Some of random,exact,special (default: all)",
                [&](const std::string& text) {
                  std::vector<std::string> names;
                  std::istringstream list(text);
                  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
                  options.data.probes = ParseProbes(names);
                });
}

void AddBudget(Command& command, RunOptions& options, const char* help) {
  command.Value("--budget", "TIME", help,
                [&](const std::string& text) { options.budget = ParseBudget(text); });
}

void AddJudging(Command& command, RunOptions& options) {
  const Option strict =
      command.Flag("--strict", "Admit no variants of formulas, and check ranges and signs of zero",
                   options.data.strict);
  command
      .Value("--tolerance", "RTOL,ATOL",
             "Hold floats to fixed figures, in place of the derived ranges",
             [&](const std::string& text) { options.data.tolerance = ParseTolerance(text); })
      .Excludes(strict);
}

}  // namespace oprig
