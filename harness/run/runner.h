// A whole run: cases spread over threads, with results streaming to the report and the terminal.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/cases/catalog.h"
#include "harness/launch/interrupt.h"
#include "harness/report/report_head.h"
#include "harness/run/prepared_case.h"

namespace oprig {

struct RunOptions {
  // How the user names this program, for the commands that rerun a case.
  std::string program = "oprig";
  std::vector<std::string> paths;
  Selection selection;
  // With none, the cases are validated and not run.
  std::vector<std::string> devices;
  std::string device_file;
  // Empty for a new folder under reports/runs.
  std::filesystem::path out;
  // What `oprig compile` wrote, if the device is to load that.
  std::filesystem::path blobs;
  DataOptions data;
  int jobs = 1;
  // Whether a scarce device gets a thread for each slot, on top of `jobs`.
  bool extra_jobs = false;
  // Seconds after which no more cases are begun.
  std::optional<double> budget;
  bool verbose = false;

  std::map<std::string, std::string> labels;
  // Files of known issues, for all devices.
  std::vector<std::string> known;
  // Reports: to compare with, to take the failures from, and to take the times for shards from.
  std::filesystem::path baseline;
  std::filesystem::path rerun_failed;
  std::filesystem::path balance;
  std::optional<Shard> shard;
  bool resume = false;
  bool each_unit = false;
  // As in BenchOptions.
  bool retry = true;
  int repeat = 1;
  bool timed = false;
};

// Writes a report whatever happens, once its folder is made. Throws InvalidInput if it cannot be.
// If the interrupt is insisted on, it writes the report and ends the program.
ExitCode Run(const RunOptions& options, Interrupt& interrupt);

}  // namespace oprig
