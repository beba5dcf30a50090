// `oprig export`: cases as folders that show their faults without oprig.
#pragma once

#include "harness/run/prepared_case.h"

namespace oprig {

struct ExportOptions {
  // Empty for a folder here. One case goes into it, and several into a folder each.
  std::filesystem::path out;
  // If empty, each on which a case failed.
  std::string device;
  // One of kScriptRuntimes, or empty for the device's own.
  std::string runtime;
  // Whether the report is of a run that was made for this. Known faults are then exported too, and
  // a lone case even if it passed.
  bool own_run = false;
};

// These throw InvalidInput, and then leave nothing behind. Two return what to tell the user.
void CheckDestination(const ExportOptions& options);

// With no ids, the devices' unexpected faults that the selection's globs take.
std::string ExportReport(const std::filesystem::path& report, const Strings& ids,
                         const Selection& selection, const ExportOptions& options);

// With no device: each case's first trial, and the ranges of the default numerics.
std::string ExportCases(const Strings& paths, const Selection& selection, const DataOptions& data,
                        const ExportOptions& options);

}  // namespace oprig
