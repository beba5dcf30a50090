// A result as a report holds it, with what it takes to make its data again.
#pragma once

#include <filesystem>

#include "harness/run/prepared_case.h"

namespace oprig {

struct StoredResult {
  std::string device;
  std::string status;
  bool expected = true;
  std::string probe;
  size_t trial = 0;
  std::vector<std::string> diagnosis;
  // Each with its name.
  std::vector<std::pair<std::string, double>> figures;
  // Absent if nothing ran.
  std::optional<Numerics> numerics;
  // Empty unless all are still there.
  std::vector<std::filesystem::path> outputs;
  // "kernel", "numerics", "log", "rerun" and "request", each with its text, as far as the result
  // has them.
  std::vector<std::pair<std::string, std::string>> notes;
  std::string case_id;
  // The board of a pool, if it ran on one.
  std::string unit;
  // The cases that must run before it for it to fail.
  std::vector<std::string> after;

  std::optional<double> Figure(std::string_view name) const;
};

struct StoredCase {
  // The run's, as they are found from here.
  std::vector<std::string> paths;
  DataOptions options;
  // Whether the run was of the reference alone.
  bool validation = false;
  // One for each device.
  std::vector<StoredResult> results;
};

// `report` is a report.json or its folder. Throws InvalidInput, also if the case is not in it.
StoredCase ReadStoredCase(std::filesystem::path report, const std::string& id);

// The same with the results of any cases that are wanted, which may be none.
using ResultFilter = std::function<bool(const std::string& id, bool expected)>;
StoredCase ReadStoredResults(const std::filesystem::path& report, const ResultFilter& wanted);

}  // namespace oprig
